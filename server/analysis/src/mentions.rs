//! What an item says about the machine and the tools that its file is meant for.

use std::ops::Range;

use syntax::{TokenId, TokenKind, Tree};

use crate::{directives, lit};

const OTHER_VENDORS: [&str; 5] = ["amdgpu", "rocdl", "spirv", "xegpu", "xevm"];
const OTHER_RUNTIMES: [&str; 5] = ["rocm", "spv", "vulkan", "sycl", "levelzero"];

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Mentions: u16 {
        /// The `gpu` dialect.
        const GPU = 1;
        const NVIDIA = 1 << 1;
        const OTHER_VENDOR = 1 << 2;
        /// A comment for mlir-analyzer.
        const DIRECTIVE = 1 << 3;
        const HOST_REGISTER = 1 << 4;
        const BLOCK_TAG = 1 << 10;
        /// An `expected-error` or the like.
        const ANNOTATION = 1 << 9;
        /// A command of a lit test. The rest are about such commands.
        const COMMAND = 1 << 5;
        const RUNS_ON_CUDA = 1 << 6;
        const RUNS_ELSEWHERE = 1 << 7;
        const RUNS_TEST_PASS = 1 << 8;
    }
}

impl Mentions {
    /// Those of `tokens`, and of the comments before and after them.
    pub fn among(tree: &Tree, tokens: Range<TokenId>) -> Self {
        const SHORTEST_COMMENT: usize = "//RUN:".len();
        let (mut found, text, mut gap_start) = (Self::empty(), tree.text(), tree.gap_before(tokens.start).start);
        for token in tree.tokens().among(tokens.clone()) {
            let range = token.range();
            let gap = std::mem::replace(&mut gap_start, range.end)..range.start;
            if gap.len() >= SHORTEST_COMMENT {
                found |= Self::in_comments(&text[gap]);
            }
            let start = match token.kind {
                TokenKind::Word => range.start,
                TokenKind::Hash | TokenKind::Bang | TokenKind::String => range.start + 1,
                _ => continue,
            };
            found |= match text[start..range.end].as_bytes() {
                b"llvm.blocktag" | b"llvm.blocktag\"" => Self::BLOCK_TAG,
                b"gpu.host_register" | b"gpu.host_register\"" => Self::GPU | Self::HOST_REGISTER,
                [b'g', b'p', b'u', b'.', ..] => Self::GPU,
                [b'n', b'v', b'v', b'm', b'.', ..] | [b'n', b'v', b'g', b'p', b'u', b'.', ..] => Self::NVIDIA,
                name => {
                    let is_in =
                        |dialect: &&str| name.get(dialect.len()) == Some(&b'.') && name.starts_with(dialect.as_bytes());
                    if OTHER_VENDORS.iter().any(is_in) { Self::OTHER_VENDOR } else { continue }
                }
            };
        }
        found | Self::in_comments(&text[tree.gap_before(tokens.end)])
    }

    /// `gap` is what stands between two tokens.
    fn in_comments(gap: &str) -> Self {
        let mut found = Self::empty();
        if !gap.contains('/') {
            return found;
        }
        found.set(Self::DIRECTIVE, gap.contains(directives::PREFIX));
        found.set(Self::ANNOTATION, lit::has_annotation(gap));
        for command in gap.lines().filter_map(syntax::lit_command) {
            let flag = |words: &[&str], flag| {
                if words.iter().any(|word| command.contains(word)) { flag } else { Self::empty() }
            };
            found |= Self::COMMAND
                | flag(&["mlir_cuda_runtime", "mlir-analyzer"], Self::RUNS_ON_CUDA)
                | flag(&OTHER_VENDORS, Self::RUNS_ELSEWHERE)
                | flag(&OTHER_RUNTIMES, Self::RUNS_ELSEWHERE)
                | flag(&["-test-", "transform-interpreter"], Self::RUNS_TEST_PASS);
        }
        found
    }

    /// A lit test's ops are the input of its passes, unless it only lowers them and runs them on CUDA.
    pub fn is_test_of_a_pass(self) -> bool {
        self.contains(Self::COMMAND) && (!self.contains(Self::RUNS_ON_CUDA) || self.contains(Self::RUNS_TEST_PASS))
    }
}
