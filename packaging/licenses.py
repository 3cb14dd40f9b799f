"""Prints the licences of all that is linked into the executable and the runtime library."""

import html
import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Notice = tuple[str, str]
"""What is licensed, and the text."""

LICENSE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)
RULE = "=" * 80


def output(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def read(path: Path) -> str:
    if not path.is_file():
        sys.exit(f"{path} is missing, and the packages must hold its text")
    return path.read_text(encoding="utf-8").strip("\n")


def debian_copyright(package: str) -> str:
    return read(Path("/usr/share/doc", package, "copyright"))


def native(rust_docs: Path) -> Iterator[Notice]:
    # Debian's file refers to these two texts without quoting them.
    yield "LLVM and MLIR", debian_copyright("llvm-22-dev")
    yield "LLVM and MLIR (Apache-2.0)", read(Path("/usr/share/common-licenses/Apache-2.0"))
    yield "LLVM's regular expressions (BSD-3-clause)", read(Path("/usr/share/common-licenses/BSD"))
    # And it leaves these out.
    support = Path(os.environ["MLIR_SYS_220_PREFIX"], "include/llvm/Support")
    for header in "ConvertUTF.h", "xxhash.h":
        yield f"LLVM's {header}", read(support / header).partition("#ifndef")[0].rstrip()
    yield "libffi", debian_copyright("libffi-dev")
    yield "zlib", debian_copyright("zlib1g-dev")
    yield "Zstandard", debian_copyright("libzstd-dev")
    yield "libstdc++ (GPL-3.0-or-later)", read(rust_docs / "licenses/GPL-3.0-or-later.txt")
    yield "libstdc++ (WITH GCC-exception-3.1)", read(rust_docs / "licenses/GCC-exception-3.1.txt")


def standard_library(rust_docs: Path) -> Iterator[Notice]:
    text = html.unescape(re.sub(r"<[^>]*>", "", read(rust_docs / "COPYRIGHT-library.html")))
    yield "Rust's standard library", re.sub(r"\n\s*\n", "\n\n", text).strip()
    for name in "MIT", "Unicode-3.0":
        yield f"Rust's standard library ({name})", read(rust_docs / f"licenses/{name}.txt")


def crates(rust_docs: Path) -> Iterator[Notice]:
    # Unlike `cargo metadata`, this tells what is linked from what only runs during the build.
    tree = output("cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none", "--format={p}")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    host = output("rustc", "--print=host-tuple").strip()
    metadata = json.loads(output("cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={host}"))
    for package in metadata["packages"]:
        name, version, expression = package["name"], package["version"], package["license"] or "see the text"
        if package["source"] is None or (name, f"v{version}") not in linked:
            continue
        folder = Path(package["manifest_path"]).parent
        found = [path for path in folder.iterdir() if LICENSE_FILE.match(path.name)]
        files = {file for path in found for file in (path, *path.rglob("*")) if file.is_file()}
        if package["license_file"]:
            files.add(folder / package["license_file"])
        if not files:
            # Unlike the other licences, this one has no copyright line to fill in.
            if "Apache-2.0" not in expression.split(" OR "):
                sys.exit(f"{name} {version} has no licence file, and is not under Apache-2.0")
            files.add(rust_docs / "licenses/Apache-2.0.txt")
        for file in sorted(files):
            yield f"{name} {version} ({expression})", read(file)


def main() -> None:
    rust_docs = Path(output("rustc", "--print=sysroot").strip(), "share/doc/rust")
    subjects: defaultdict[str, list[str]] = defaultdict(list)
    for subject, text in (*native(rust_docs), *crates(rust_docs), *standard_library(rust_docs)):
        subjects[text].append(subject)
    sections = ["mlir-analyzer contains the software below. Each text follows the names of all that it applies to."]
    sections += ["\n".join([RULE, *dict.fromkeys(names), RULE, "", text]) for text, names in subjects.items()]
    sys.stdout.buffer.write(("\n\n".join(sections) + "\n").encode())


if __name__ == "__main__":
    main()
