//! Runs an experimenter's script in QuickJS, which has no files, no network and no clock, within limits of time and
//! memory. The harness is the one that browsers use.

use std::cell::Cell;
use std::pin::pin;
use std::rc::Rc;
use std::task::{self, Poll, Waker};
use std::time::{Duration, Instant};

use affectarium_study::model::{Engine, Reply, Request, SECONDS_A_REQUEST};
use rquickjs::{CaughtError, Context, Ctx, Function, Module, Object, Persistent, Promise, Runtime};

const HARNESS: &str = include_str!("../../../www/sandbox/harness.js");
/// Gives the harness its two functions.
const JOIN: &str = "(evaluate, lineIn) => harness(
    async (source) => { const [module, done] = evaluate(source); await done; return module; },
    (error) => lineIn(String(error?.stack)))";
/// What a stack trace calls the script.
const NAME: &str = "your-script";
const MEMORY_MB: usize = 256;
const STACK_BYTES: usize = 2 << 20;

/// Each script gets a runtime of its own.
#[derive(Default)]
pub struct QuickJs(Option<Running>);

struct Running {
    /// Before its context, so that it is dropped first.
    answer: Persistent<Function<'static>>,
    context: Context,
    deadline: Rc<Cell<Instant>>,
}

fn next_deadline() -> Instant {
    Instant::now() + Duration::from_secs(SECONDS_A_REQUEST.into())
}

/// The script's innermost line in a stack trace.
fn line_in(stack: &str) -> Option<u32> {
    let (_, place) = stack.split_once(&format!("{NAME}:"))?;
    place.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
}

/// A module's exports, and a promise that its own code has run.
fn evaluate<'js>(ctx: Ctx<'js>, source: String) -> rquickjs::Result<Vec<Object<'js>>> {
    let (module, done) = Module::declare(ctx, NAME, source)?.eval()?;
    Ok(vec![module.namespace()?, done.into_inner()])
}

impl Running {
    fn start() -> rquickjs::Result<Self> {
        let (runtime, deadline) = (Runtime::new()?, Rc::new(Cell::new(next_deadline())));
        runtime.set_memory_limit(MEMORY_MB << 20);
        runtime.set_max_stack_size(STACK_BYTES);
        let watched = deadline.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || Instant::now() > watched.get())));
        let context = Context::full(&runtime)?;
        let answer = context.with(|ctx| {
            let join: Function = ctx.eval(format!("(() => {{ {HARNESS}; return {JOIN}; }})()"))?;
            let line_in = Function::new(ctx.clone(), |stack: String| line_in(&stack))?;
            let answer: Function = join.call((Function::new(ctx.clone(), evaluate)?, line_in))?;
            rquickjs::Result::Ok(Persistent::save(&ctx, answer))
        })?;
        Ok(Self { answer, context, deadline })
    }

    fn ask(&self, request: &Request) -> Reply {
        let request = serde_json::to_string(request).unwrap_or_default();
        self.deadline.set(next_deadline());
        self.context.with(|ctx| {
            let answer =
                || self.answer.clone().restore(&ctx)?.call::<_, Promise>((request,))?.finish::<String>();
            let error = match answer() {
                Ok(text) => return Reply::read(&text),
                Err(error) => CaughtError::from_error(&ctx, error),
            };
            // The harness catches all that a script can catch.
            match error {
                CaughtError::Error(rquickjs::Error::WouldBlock) => {
                    Reply::failed("the script awaits something that never comes", None)
                }
                CaughtError::Exception(error) => Reply::failed(
                    error.message().unwrap_or_default(),
                    error.stack().and_then(|stack| line_in(&stack)),
                ),
                CaughtError::Value(_) => Reply::failed(OUT_OF_MEMORY, None),
                CaughtError::Error(error) => Reply::failed(error.to_string(), None),
            }
        })
    }

    /// Puts QuickJS's words for a limit into ours.
    fn name_limit(&self, reply: &mut Reply) {
        let Some(fault) = &mut reply.fault else { return };
        if Instant::now() > self.deadline.get() {
            reply.fault = Reply::hung(fault.line).fault;
        // Where not even an error fits in memory, QuickJS throws null.
        } else if fault.message.ends_with(OUT_OF_MEMORY) || fault.message == "null" {
            fault.message = format!("the script needs more than {MEMORY_MB} MB of memory");
        }
    }
}

const OUT_OF_MEMORY: &str = "out of memory";

impl Engine for QuickJs {
    async fn call(&mut self, request: &Request) -> Reply {
        if request.start.is_some() {
            self.0 = None;
            match Running::start() {
                Ok(running) => self.0 = Some(running),
                Err(error) => return Reply::failed(format!("the engine did not start: {error}"), None),
            }
        }
        let Some(running) = &self.0 else { return Reply::failed("the script is not running", None) };
        let mut reply = running.ask(request);
        running.name_limit(&mut reply);
        reply
    }
}

/// The outcome of work that awaits nothing but [`QuickJs`], which always answers at once.
pub fn at_once<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut task::Context::from_waker(Waker::noop())) {
        Poll::Ready(outcome) => outcome,
        Poll::Pending => unreachable!("QuickJS keeps nobody waiting"),
    }
}
