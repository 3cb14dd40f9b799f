//! The `async` dialect's runtime, on one thread: each task runs to its end when it is started. What a task awaits was
//! started before it, so that order is always a valid one.

use super::lookup;
use crate::fault;

/// A token, value or group.
struct Future {
    references: i64,
    is_ready: bool,
    is_error: bool,
    members: i64,
    storage: Vec<u128>,
}

type Coroutine = *mut u8;
type Resume = extern "C" fn(Coroutine);

pub fn symbol(name: &str) -> Option<usize> {
    lookup! {
        name.strip_prefix("mlirAsyncRuntim")?.trim_start_matches('e');
        "AddRef" => add_references,
        "DropRef" => drop_references,
        "CreateToken" => create_token,
        "CreateValue" => create_value,
        "CreateGroup" => create_group,
        "AddTokenToGroup" => add_to_group,
        "EmplaceToken" | "EmplaceValue" => complete,
        "SetTokenError" | "SetValueError" => fail,
        "IsTokenError" | "IsValueError" | "IsGroupError" => is_error,
        "AwaitToken" | "AwaitValue" | "AwaitAllInGroup" => wait,
        "AwaitTokenAndExecute" | "AwaitValueAndExecute" | "AwaitAllInGroupAndExecute" => wait_and_execute,
        "GetValueStorage" => storage,
        "Execute" => execute,
        "GetNumWorkerThreads" => thread_count,
    }
}

extern "C" fn create_value(bytes: usize) -> Box<Future> {
    let storage = vec![0; bytes.div_ceil(size_of::<u128>())];
    // One reference is the creator's, and one is held until the value is complete.
    Box::new(Future { references: 2, is_ready: false, is_error: false, members: 0, storage })
}

extern "C" fn create_token() -> Box<Future> {
    create_value(0)
}

extern "C" fn create_group() -> Box<Future> {
    Box::new(Future { references: 1, is_ready: true, ..*create_token() })
}

extern "C" fn add_references(future: &mut Future, count: i64) {
    future.references += count;
}

extern "C" fn drop_references(mut future: Box<Future>, count: i64) {
    future.references -= count;
    if future.references > 0 {
        Box::leak(future);
    }
}

extern "C" fn add_to_group(token: &Future, group: &mut Future) -> i64 {
    wait(token);
    group.is_error |= token.is_error;
    group.members += 1;
    group.members - 1
}

extern "C" fn complete(mut future: Box<Future>) {
    future.is_ready = true;
    drop_references(future, 1);
}

extern "C" fn fail(mut future: Box<Future>) {
    future.is_error = true;
    complete(future);
}

extern "C" fn is_error(future: &Future) -> bool {
    future.is_error
}

extern "C" fn storage(future: &mut Future) -> *mut u128 {
    future.storage.as_mut_ptr()
}

extern "C" fn wait(future: &Future) {
    if !future.is_ready {
        fault::stop("this waits for an async value that no earlier task completes".into());
    }
}

extern "C" fn execute(coroutine: Coroutine, resume: Resume) {
    resume(coroutine);
}

unsafe extern "C" fn wait_and_execute(future: *const Future, coroutine: Coroutine, resume: Resume) {
    // SAFETY: the future is alive until the coroutine goes on and drops it.
    wait(unsafe { &*future });
    resume(coroutine);
}

extern "C" fn thread_count() -> i64 {
    1
}
