//! A panic in the browser only traps, with no message. Trapping at once lets the code and data for one go.

use std::path::Path;

use walrus::ir::Value;
use walrus::{ConstExpr, DataKind};

pub fn with_silent_panics(built: &Path) -> anyhow::Result<Vec<u8>> {
    /// How the mangled names of the standard library's ways to panic end.
    const PANICS: &str = "9panic_fmt 9panicking5panic 18panic_bounds_check 13unwrap_failed 13expect_failed \
        13assert_failed 16slice_error_fail 16slice_index_fail 17len_mismatch_fail 17capacity_overflow";
    let mut module = walrus::Module::from_file(built)?;
    for function in module.funcs.iter_mut() {
        let name = function.name.as_deref().unwrap_or_default();
        if let walrus::FunctionKind::Local(local) = &mut function.kind
            && PANICS.split(' ').any(|ending| name.ends_with(ending))
        {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    let segments: Vec<_> = module.data.iter().map(walrus::Data::id).collect();
    for id in segments {
        let segment = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = segment.kind {
            erase_locations(&mut segment.value, address.try_into()?);
        }
    }
    Ok(module.emit_wasm())
}

/// Zeroes each `core::panic::Location`, and its file's name: four words, of which the first two point at that name.
fn erase_locations(data: &mut [u8], address: usize) {
    let original = data.to_vec();
    let (words, _) = original.as_chunks::<4>();
    for (index, location) in words.windows(4).enumerate() {
        let [pointer, length] = [0, 1].map(|word| u32::from_le_bytes(location[word]) as usize);
        let Some(start) = pointer.checked_sub(address) else { continue };
        let name = original.get(start..=start + length).and_then(|name| name.strip_suffix(b".rs\0"));
        if name.is_some_and(|name| !name.is_empty() && name.iter().all(u8::is_ascii_graphic)) {
            data[start..start + length].fill(0);
            data[index * 4..][..16].fill(0);
        }
    }
}
