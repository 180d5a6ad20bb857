//! Threads where there are any. The limits keep the reader within a WebAssembly stack without them.

/// Runs `work` with enough stack for an unoptimized build to reach the nesting limits, whatever the caller has left.
pub fn with_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    join(work, || ()).0
}

/// Runs both, side by side if the platform can.
pub fn join<A: Send, B>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B) -> (A, B) {
    let mut first = Some(first);
    #[cfg_attr(target_family = "wasm", expect(unused_mut, reason = "only a thread borrows it"))]
    let mut run_first = || first.take().map(|first| first());
    #[cfg(target_family = "wasm")]
    let (a, b) = (None, second());
    #[cfg(not(target_family = "wasm"))]
    let (a, b) = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(64 << 20).spawn_scoped(scope, &mut run_first);
        let b = second();
        (thread.ok().and_then(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))), b)
    });
    (a.or_else(run_first).expect("`first` runs here if no thread ran it"), b)
}
