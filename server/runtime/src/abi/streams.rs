//! Streams and events, and which launches a late error may come from.
//!
//! MLIR lowers a `!gpu.async.token` to a stream, destroys that at every wait on a token of its chain, and takes a token
//! that passed through a loop or a call for an event. So a destroyed stream only goes back to a pool, where it stays
//! valid, and the event functions take streams too.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::device;
use crate::device::Handle;
use crate::fault::{self, Fault, Result, Site};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Suspect {
    site: Option<Site>,
    kernel: Handle,
    stream: Handle,
}

#[derive(Default)]
struct State {
    /// The GPU of each stream.
    ordinals: FxHashMap<Handle, i32>,
    idle: BTreeSet<(i32, Handle)>,
    /// The launches that are not known to have finished.
    unfinished: BTreeSet<Suspect>,
    /// The launches that each stream or event comes after.
    follows: FxHashMap<Handle, BTreeSet<Suspect>>,
}

static STATE: LazyLock<Mutex<State>> = LazyLock::new(Mutex::default);

exported! {
    fn mgpuStreamCreate() -> Handle {
        let ordinal = device().selected();
        let idle = STATE.lock().idle.extract_if((ordinal, 0)..=(ordinal, Handle::MAX), |_| true).next();
        let stream = idle.map_or_else(|| device().create_stream(), |(_, stream)| Ok(stream))?;
        STATE.lock().ordinals.insert(stream, ordinal);
        Ok(stream)
    }

    fn mgpuStreamDestroy(stream: Handle) {
        release(stream);
        Ok(())
    }

    fn mgpuStreamSynchronize(stream: Handle) {
        synchronize(stream)
    }

    fn mgpuStreamWaitEvent(stream: Handle, event: Handle) {
        inherit(stream, event);
        if !is_stream(event) {
            return device().wait_for_event(stream, event);
        }
        let now = device().create_event()?;
        device().record_event(now, event)?;
        device().wait_for_event(stream, now)?;
        device().destroy_event(now)
    }

    fn mgpuEventCreate() -> Handle {
        device().create_event()
    }

    fn mgpuEventDestroy(event: Handle) {
        if release(event) {
            return Ok(());
        }
        STATE.lock().follows.remove(&event);
        device().destroy_event(event)
    }

    fn mgpuEventRecord(event: Handle, stream: Handle) {
        inherit(event, stream);
        device().record_event(event, stream)
    }

    fn mgpuEventSynchronize(event: Handle) {
        if is_stream(event) {
            return synchronize(event);
        }
        device().synchronize_event(event).inspect(|()| acquit(event))
    }
}

pub fn synchronize(stream: Handle) -> Result<()> {
    device().synchronize_stream(stream).inspect(|()| acquit(stream))
}

fn is_stream(handle: Handle) -> bool {
    STATE.lock().ordinals.contains_key(&handle)
}

/// Returns whether `handle` is a stream.
fn release(handle: Handle) -> bool {
    let mut state = STATE.lock();
    let ordinal = state.ordinals.get(&handle).copied();
    state.idle.extend(ordinal.map(|ordinal| (ordinal, handle)));
    ordinal.is_some()
}

pub fn note_launch(stream: Handle, kernel: Handle) {
    let (mut state, suspect) = (STATE.lock(), Suspect { site: fault::site(), kernel, stream });
    state.unfinished.insert(suspect);
    state.follows.entry(stream).or_default().insert(suspect);
}

fn inherit(later: Handle, earlier: Handle) {
    let mut state = STATE.lock();
    let suspects = state.follows.get(&earlier).cloned().unwrap_or_default();
    state.follows.entry(later).or_default().extend(suspects);
}

fn acquit(finished: Handle) {
    let mut state = STATE.lock();
    for suspect in state.follows.remove(&finished).unwrap_or_default() {
        state.unfinished.remove(&suspect);
    }
}

/// A kernel's error shows at some later call. This moves it to the launches that were under way.
pub fn blame(fault: Fault) -> Fault {
    if !fault.is_from_kernel {
        return fault;
    }
    let suspects: BTreeSet<_> = STATE.lock().unfinished.iter().map(|launch| (launch.site, launch.kernel)).collect();
    let mut names: Vec<_> = suspects.iter().map(|&(_, kernel)| format!("@{}", device().kernel_name(kernel))).collect();
    names.dedup();
    let culprit = if names.is_empty() { "work on the GPU".into() } else { format!("kernel {}", names.join(" or ")) };
    let sites = suspects.iter().filter_map(|&(site, _)| site).collect();
    Fault { message: format!("{culprit} failed: {}", fault.message), sites, ..fault }
}
