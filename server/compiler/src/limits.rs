//! Ends the worker when a request takes too much, or when its server has gone.

use std::time::Duration;

pub fn exit(status: i32) -> ! {
    // SAFETY: `_exit` is allowed at any moment; it runs no destructors that MLIR could be in the middle of using.
    unsafe { libc::_exit(status) }
}

pub fn prepare() {
    extern "C" fn out_of_memory() {
        exit(ir::OUT_OF_MEMORY_STATUS)
    }
    crate::shim::analyzerOnOutOfMemory(out_of_memory);
    // Crashes are expected here, and must not leave core files in the user's project.
    set_limit(libc::RLIMIT_CORE, 0);
}

/// Blocks until the other end of standard input is closed, without reading from it.
pub fn wait_for_hang_up() {
    let mut input = libc::pollfd { fd: libc::STDIN_FILENO, events: 0, revents: 0 };
    // SAFETY: `input` is one valid `pollfd`.
    while unsafe { libc::poll(&mut input, 1, -1) } < 0 {}
}

/// Processor time is limited, not wall time, so that a busy machine gives no false verdicts. `SIGPROF` ends it.
/// Returns the previous limit of memory.
pub fn restrict(processor_time: Duration, memory: u64) -> u64 {
    set_timer(libc::ITIMER_PROF, processor_time);
    set_limit(libc::RLIMIT_DATA, memory)
}

/// `SIGALRM` ends the process after this long.
pub fn end_after(time: Duration) {
    set_timer(libc::ITIMER_REAL, time.max(Duration::from_micros(1)));
}

fn set_timer(clock: libc::c_int, time: Duration) {
    let it_value = libc::timeval { tv_sec: time.as_secs() as _, tv_usec: time.subsec_micros() as _ };
    let timer = libc::itimerval { it_value, it_interval: libc::timeval { tv_sec: 0, tv_usec: 0 } };
    // SAFETY: `timer` is valid, and the old value may be null.
    unsafe { libc::setitimer(clock, &timer, std::ptr::null_mut()) };
}

/// When the machine runs out of memory, this process is the first to go, and not the server or the editor.
pub fn volunteer_for_lack_of_memory() {
    // Without `/proc` there is nothing to ask.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
}

/// Runs `work` within the limits that verifying so many bytes has.
pub fn as_for_verifying<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    let (time, memory) = ir::verifying_limits(bytes);
    let previous = restrict(time, memory);
    let result = work();
    restrict(Duration::ZERO, previous);
    result
}

/// Lowers the priority of this process and its children, and limits the processor time of each. `SIGXCPU` ends them.
pub fn yield_to_edits(processor_time: Duration) {
    set_limit(libc::RLIMIT_CPU, processor_time.as_secs());
    lower_priority();
}

fn lower_priority() {
    const NICENESS: i32 = 10;
    // SAFETY: this takes no pointers.
    unsafe { libc::nice(NICENESS) };
}

/// Returns the previous limit.
fn set_limit(resource: libc::__rlimit_resource_t, wanted: u64) -> u64 {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` is valid for both calls.
    unsafe {
        libc::getrlimit(resource, &mut limit);
        libc::setrlimit(resource, &libc::rlimit { rlim_cur: wanted.min(limit.rlim_max), ..limit });
    }
    limit.rlim_cur
}

/// glibc grows a new thread's heap a page at a time, which costs a small job a twentieth of its time. Threads that
/// work at once would fight over the one heap that this leaves.
pub fn use_one_heap() {
    // SAFETY: these only set numbers.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_TOP_PAD, 16 << 20);
    }
}

/// Once a large block has been freed, glibc takes the next from its heap, where they leave holes that it keeps.
pub fn give_back_large_blocks() {
    // SAFETY: this only sets a number.
    unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 8 << 20) };
}

/// The program will leave no core file, yield to edits, and end with the thread that starts it.
pub fn confine(command: &mut std::process::Command) {
    let prepare = || {
        set_limit(libc::RLIMIT_CORE, 0);
        lower_priority();
        crate::die_with_parent();
        Ok(())
    };
    // SAFETY: `prepare` makes system calls and nothing else.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, prepare) };
}
