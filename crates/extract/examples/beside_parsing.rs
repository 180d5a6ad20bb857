//! Times the reading of core beside merely parsing the same files with oxc. `cargo xtask bench read` runs it.

use std::error::Error;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use backoffice_navigator_extract::{CoreFolder, Files, read_core};
use oxc_allocator::Allocator;
use oxc_parser::Parser;
use oxc_span::SourceType;
use registry::Registry;

const RUNS: usize = 11;

fn main() -> Result<(), Box<dyn Error>> {
    let files = Files::default();
    let folder = CoreFolder::open(&files, &PathBuf::from(std::env::args().nth(1).ok_or("name core's folder")?))?;
    let (mut reading, mut parsing, mut count) = (Vec::new(), Vec::new(), 0);
    for _ in 0..RUNS {
        let start = Instant::now();
        let paths = read_core(&files, &folder, &mut Registry::default()).files;
        reading.push(start.elapsed());

        let (start, arena) = (Instant::now(), Allocator::default());
        for path in &paths {
            let text = std::fs::read_to_string(path)?;
            std::hint::black_box(Parser::new(&arena, &text, SourceType::mjs()).parse());
        }
        parsing.push(start.elapsed());
        count = paths.len();
    }
    let (reading, parsing) = (median(reading), median(parsing));
    println!("The reader alone: {reading:.1?}\nOpening and parsing the {count} files that it parses: {parsing:.1?}");
    println!("{:.1} times the time of parsing", reading.div_duration_f64(parsing));
    Ok(())
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
