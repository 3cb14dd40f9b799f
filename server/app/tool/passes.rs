//! Runs a pipeline with the tool, for a preview.

use analysis::Severity;
use ir::pipeline;

use super::{Fault, Trusted};

impl Trusted {
    /// The IR as the tool prints it after `passes`, or its first error.
    ///
    /// They may come from a `RUN:` line, so they are the value of one flag, and never flags of their own.
    pub fn transform(
        &self,
        text: &str,
        passes: Option<&str>,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<String, String> {
        let run = |text: &str, passes: &[String]| {
            let flag = format!("--pass-pipeline=builtin.module({})", passes.join(","));
            let flags = Vec::from_iter((!passes.is_empty()).then_some(flag.as_str()));
            let (mut ended, messages) =
                self.run(text, &flags, is_cancelled).map_err(|fault: Fault| fault.to_string())?;
            match messages
                .into_iter()
                .find(|message| message.severity == Severity::Error)
                .filter(|_| !ended.status.success())
            {
                Some(error) => Err(error.text),
                None => ended.output().map_err(|error| error.to_string()),
            }
        };
        let passes: Vec<_> = passes.into_iter().flat_map(pipeline::passes).map(String::from).collect();
        run(text, &passes).or_else(|complaint| {
            if !complaint.contains("restricted to '") {
                return Err(complaint);
            }
            let nested =
                |pass: &String| pipeline::nested(pass, &run("", std::slice::from_ref(pass)).err().unwrap_or_default());
            run(text, &passes.iter().map(nested).collect::<Vec<_>>())
        })
    }
}
