//! The worker process: answers requests on the socket that is its standard input.

use std::io::{self, BufReader};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use ir::{Response, Task};

use crate::mlir::Context;
use crate::parse::Text;
use crate::{irdl, limits, lower, shim, verify};

/// MLIR recurses on nested regions and types, at about 2 KB a level.
const STACK_SIZE: usize = 64 << 20;
/// A context never frees its types and attributes, so it is replaced after this much text.
const TEXT_PER_CONTEXT: usize = 32 << 20;

/// Serves until the other end closes the socket, even in the middle of a request.
pub fn serve() -> io::Result<()> {
    limits::prepare();
    shim::analyzerNameValuesByLocation();
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    std::thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
        let outcome = std::panic::catch_unwind(|| answer_requests(&socket));
        limits::exit(outcome.is_err().into())
    })?;
    limits::wait_for_hang_up();
    limits::exit(0)
}

fn answer_requests(socket: &UnixStream) -> io::Result<()> {
    let mut requests = BufReader::with_capacity(64 << 10, socket);
    let mut plain = Session::new(Vec::new());
    // Nearly every file needs these, and loading them now overlaps with the server's parsing.
    ["arith", "func"].into_iter().for_each(|dialect| plain.context.load(dialect));
    let mut with_irdl = None::<Session>;
    loop {
        let mut request: ir::Request = ir::receive(&mut requests)?;
        limits::restrict(request.processor_time_limit(), request.memory_limit());
        let session = if request.irdl.is_empty() {
            &mut plain
        } else {
            with_irdl.take_if(|session| session.irdl != request.irdl);
            with_irdl.get_or_insert_with(|| Session::new(std::mem::take(&mut request.irdl)))
        };
        ir::send(socket, &session.answer(request))?;
        if session.text_seen > TEXT_PER_CONTEXT {
            session.renew();
        }
    }
}

/// A context, and what it has been given.
struct Session {
    context: Context,
    irdl: Vec<String>,
    text_seen: usize,
}

impl Session {
    fn new(irdl: Vec<String>) -> Self {
        Self { context: irdl::context_with(&irdl), irdl, text_seen: 0 }
    }

    fn renew(&mut self) {
        *self = Self::new(std::mem::take(&mut self.irdl));
    }

    fn answer(&mut self, request: ir::Request) -> Response {
        self.text_seen += request.text.len();
        match &request.task {
            Task::Lower(options) => {
                // Asked here, the answer outlives the child that does the work.
                lower::local_gpu();
                Response { lowered: Some(lower::lower(&request.text, options)), ..Response::default() }
            }
            Task::TryIrdl => {
                Response { diagnostics: irdl::load(&Context::new(), &Text::new(request.text)), ..Response::default() }
            }
            Task::FromBytecode(bytes) => verify::convert(bytes, &Text::new(String::new()), false),
            Task::ToBytecode(name) => {
                let text = Text::named(request.text, name);
                verify::convert(text.as_str().as_bytes(), &text, true)
            }
            Task::Describe(ops, form) => {
                let mut rest = request.text.as_str();
                let describe = |op: &ir::OpText| {
                    let own;
                    (own, rest) = rest.split_at(op.length);
                    let text = Text::new(own.into());
                    let known = verify::describe(&self.context, &text, op.name, *form);
                    let may_be_stale = depends_on_history(&text) && (known.is_none() || form.is_some());
                    if may_be_stale { verify::describe(&Context::new(), &text, op.name, *form) } else { known }
                };
                Response { descriptions: ops.iter().map(describe).collect(), ..Response::default() }
            }
            Task::Verify | Task::Summarize => {
                let (text, summarizes) = (Text::new(request.text), matches!(request.task, Task::Summarize));
                let response = verify::verify(&self.context, &text, summarizes, request.is_likely_valid);
                if self.text_seen == text.as_str().len() || !has_parse_error(&response) || !depends_on_history(&text) {
                    return response;
                }
                self.renew();
                self.text_seen = text.as_str().len();
                verify::verify(&self.context, &text, summarizes, request.is_likely_valid)
            }
        }
    }
}

fn has_parse_error(response: &Response) -> bool {
    response.diagnostics.iter().any(|found| found.phase == ir::Phase::Parser && found.message != ir::UNDECLARED_VALUE)
}

/// A context refuses a second body for a named struct, and renames a resource that it has met before.
fn depends_on_history(text: &Text) -> bool {
    let text = text.as_str();
    ["struct<\"", "!spirv.struct<"].iter().any(|named| text.contains(named))
        || text.split("dense_resource<").skip(1).any(|key| !key.starts_with("__elided__"))
}
