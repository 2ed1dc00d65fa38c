"""The scripts that a Mac runs keep to its bash 3.2 and its BSD tools, and name Homebrew's packages.

They run here on a PATH that imitates a Mac's. $OLD_BASH may name a real bash 3.2 to run them with.
"""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
SCRIPTS = ["hook", "quickstart", "test", *(f"lib/{path.name}" for path in ROOT.glob("ci/lib/*.sh"))]

# A pattern for each feature of bash 4 or 5, and a line that it must catch.
NEWER_BASH = {
    r"\b(mapfile|readarray|coproc)\b": "mapfile -t lines",
    r"\b(declare|local|typeset) +-\w*[Aglnu]": "local -A table",
    r"\$\{\w+(\[.*?\])?(\^|,|@\w)": "${name,,}",
    r"\$\{\w+\[-\d|\$\{\w+:\d+:-\d": "${words[-1]}",
    r"\|&|&>>|;;?&": "make |& less",
    r"\[\[? +(! +)?-v ": "[[ -v name ]]",
    r"[^$]\{\w+\}[<>]": "exec {fd}>lock",
    r"\{\d+\.\.\d+\.\.|\{0\d+\.\.": "{01..10}",
    r"\bwait +-[nfp]|\bread +(-\w+ +)*-\w*[iN]": "wait -n",
    r"\b(globstar|lastpipe|inherit_errexit|BASHPID|EPOCH\w+|SRANDOM)\b": "shopt -s globstar",
    r"%\(.*\)T": "printf '%(%s)T'",
}

# The only tools on the imitated PATH, each with the flags that mean the same to BSD and GNU.
BSD_FLAGS = {
    "cut": "-c*",
    "dirname": "--",
    "env": "",
    "find": "-type -print0",
    "mkdir": "-p",
    "mktemp": "-d",
    "mv": "",
    "perl": "-M* -e",
    "rm": "-rf",
    "sed": "-E",
    "shasum": "-a",
    "sort": "-z",
    "xargs": "-0 -a",  # the second is shasum's
}
TOOL = """#!/bin/sh
for word; do
    case $word in {allowed}[!-]*) ;; *) echo "{name} $word" >>"$MAC/refused" ;; esac
done
exec {real} "$@"
"""

# The stand-ins log their calls. The program that they "build" prints its arguments.
STAND_INS = {
    "uname": "echo Darwin",
    "cc": "",
    "git": "",
    "python3": "",
    "brew": """case $1 in
        --prefix) echo /opt/homebrew ;;
        list) exit 1 ;;
        install) : >"$MAC/installed" ;;
        esac""",
    "pkg-config": """[ -e "$MAC/installed" ] || exit 1
        [ "$2" != libarchive ] || "$MAC/bin/find-keg" """,
    "find-keg": """case :$PKG_CONFIG_PATH: in
        *:/opt/homebrew/opt/libarchive/lib/pkgconfig:*) ;;
        *) exit 1 ;;
        esac""",
    "meson": """case $1 in
        setup)
            find-keg || exit 1
            while [ $# -gt 2 ]; do [ "$1" != --prefix ] || prefix=$2; shift; done
            mkdir -p "$1" && echo "$prefix" >"$1/build.ninja" ;;
        install)
            read -r prefix <"$3/build.ninja"
            /bin/sleep 0.3
            mkdir -p "$prefix/bin" && /bin/ln -s /bin/echo "$prefix/bin/crdtrim" ;;
        esac""",
    "ninja": 'mkdir -p "$2/core" && /bin/ln -sf /bin/echo "$2/core/crdtrim"',
}


def code_of(script):
    return re.sub(r"(?m)^\s*#.*", "", (ROOT / "ci" / script).read_text())


class Syntax(unittest.TestCase):
    def test_no_feature_of_a_newer_bash(self):
        for pattern, sample in NEWER_BASH.items():
            self.assertRegex(sample, pattern)
            for script in SCRIPTS:
                self.assertNotRegex(code_of(script), pattern, script)

    def test_no_array_is_expanded_while_it_may_be_empty(self):
        """With `set -u`, that is an error before bash 4.4."""
        for script in SCRIPTS:
            code = code_of(script)
            for name in re.findall(r"(\w+)=\(\)", code):
                if re.search(rf"\$\{{{name}\[[@*]\]", code):
                    self.assertIn(f"${{#{name}[@]}}", code, f"{script} never counts {name}")


class OnAMac(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="crdtrim mac ")
        self.addCleanup(scratch.cleanup)
        self.mac = Path(scratch.name)
        self.clone = self.mac / "clone"
        for script in SCRIPTS:
            (self.clone / "ci" / script).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / "ci" / script, self.clone / "ci" / script)
        for name in ("meson.build", "meson_options.txt", "core", "plugins", "rules"):
            (self.clone / name).write_text(name)
        (self.mac / "bin").mkdir()
        (self.mac / "bin/bash").symlink_to(shutil.which(os.environ.get("OLD_BASH", "bash")))
        for name, flags in BSD_FLAGS.items():
            allowed = "".join(f"{flag}|" for flag in flags.split())
            self.add(
                f"bin/{name}", TOOL.format(name=name, allowed=allowed, real=shutil.which(name))
            )
        for name, body in STAND_INS.items():
            self.add(f"bin/{name}", f'#!/bin/sh\necho "{name} $*" >>"$MAC/calls"\n{body}\n')

    def add(self, name, text):
        (self.mac / name).write_text(text)
        (self.mac / name).chmod(0o755)

    def start(self, script, *args):
        return subprocess.Popen(
            [self.clone / "ci" / script, *args],
            env={"PATH": str(self.mac / "bin"), "MAC": str(self.mac)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def finish(self, process, status=0):
        out, err = process.communicate(timeout=120)
        self.assertEqual(process.returncode, status, err)
        self.assertNotRegex(err, "command not found|unbound variable")
        refused = self.mac / "refused"
        self.assertEqual(refused.read_text() if refused.exists() else "", "", "not BSD's flags")
        return out, err

    def calls(self, start):
        lines = (self.mac / "calls").read_text().splitlines()
        return [line for line in lines if line.startswith(start)]

    def test_the_hook_names_homebrews_packages_and_installs_none(self):
        for name in ("ninja", "pkg-config"):
            (self.mac / "bin" / name).unlink()
        _, err = self.finish(self.start("hook", "check"), status=2)
        self.assertIn("brew install ninja pkgconf libyaml libfyaml pcre2 libarchive zlib\n", err)
        self.assertEqual(self.calls("brew install"), [])

    def test_the_hook_builds_once_for_each_version_of_the_sources(self):
        (self.mac / "installed").touch()
        for process in [self.start("hook", "check", "a b") for _ in range(3)]:
            self.assertEqual(self.finish(process)[0], "check a b\n")
        self.assertEqual(len(self.calls("meson install")), 1)
        (self.clone / "core").write_text("changed")
        self.finish(self.start("hook"))
        self.assertEqual(len(self.calls("meson install")), 2)

    def test_the_hook_shows_why_a_build_failed(self):
        (self.mac / "installed").touch()
        self.add("bin/meson", "#!/bin/sh\necho no compiler; exit 1\n")
        self.assertIn("no compiler", self.finish(self.start("hook"), status=2)[1])
        self.assertEqual(os.listdir(self.clone / ".cache/hook"), ["lock"])

    def test_quickstart_installs_with_homebrew(self):
        self.assertIn("check testdata/example-operator", self.finish(self.start("quickstart"))[0])
        self.assertEqual(self.finish(self.start("quickstart", "size"))[0], "size\n")
        installed = ["brew install libyaml libfyaml pcre2 libarchive zlib"]
        self.assertEqual(self.calls("brew install"), installed)

    def test_the_golden_cases_get_gnus_tools(self):
        self.add("clone/ci/golden", '#!/bin/sh\necho "$GOLDEN_PATH"\n')
        folders = self.finish(self.start("test"))[0].split(":")
        self.assertIn("/opt/homebrew/opt/gnu-sed/libexec/gnubin", folders)
        self.assertIn("gnu-sed", self.calls("brew install")[-1])
