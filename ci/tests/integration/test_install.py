"""Builds from an archive and from a clone, used after the prefix moves and the rest is deleted."""

import json
import shutil

import terminal
from support import (
    EXAMPLE,
    ROOT,
    ScratchTest,
    git,
    load_yaml,
    make_crd,
    path_with,
    run,
    source_repository,
    temporary_folder,
    without_docs,
    write_files,
)

COMMANDS = ("check", "size", "strip", "fit", "select", "verify", "diff", "validate", "rules")


def clone(folder):
    git(folder, "clone", "--quiet", source_repository().as_uri(), "clone")
    return folder / "clone"


def unpack_archive(folder):
    run("meson", "setup", folder / "dist", clone(folder))
    run("meson", "dist", "--no-tests", "-C", folder / "dist")
    (archive,) = folder.glob("dist/meson-dist/*.tar.xz")
    run("tar", "-xf", archive, cwd=folder)
    return folder / archive.name.removesuffix(".tar.xz")


def install(get_source, prefix, *options):
    work = prefix.with_name("work")
    work.mkdir()
    run("meson", "setup", "--prefix", work / "prefix", *options, work / "build", get_source(work))
    run("meson", "install", "-C", work / "build")
    (work / "prefix").rename(prefix)
    shutil.rmtree(work)


class Installed:
    """What must hold of any install, in `prefix`."""

    def crdtrim(self, *args, **options):
        return run(self.prefix / "bin/crdtrim", *args, cwd=self.folder, **options)

    def test_it_lints_and_strips(self):
        write_files(self.folder, {"big.yaml": make_crd("widgets", 300)})
        self.assertIn("size/apply-limit", self.crdtrim("check", status=1).stdout)
        for file in (EXAMPLE / "crds").iterdir():
            stripped = load_yaml(self.crdtrim("strip", file).stdout)
            self.assertEqual(stripped, without_docs(load_yaml(file.read_text())))

    def test_it_finds_its_packs_through_a_link_on_path(self):
        (self.folder / "crdtrim").symlink_to(self.prefix / "bin/crdtrim")
        listing = run("crdtrim", "rules", env=path_with(self.folder)).stdout
        for pack in ("docs", "versions", "size", "schema", "yaml", "cache"):
            self.assertIn(f"{pack}/", listing)

    def test_without_packs_it_does_not_call_anything_clean(self):
        (self.folder / "bin").mkdir()
        alone = shutil.copy(self.prefix / "bin/crdtrim", self.folder / "bin")
        self.assertRegex(
            run(alone, "check", EXAMPLE, status=2).stderr,
            r"\Acrdtrim: error: the rule packs are missing \(.*\); reinstall crdtrim\n\Z",
        )

    def test_the_example_plugin_builds_against_it(self):
        source = shutil.copytree(ROOT / "plugins/example", self.folder / "plugin")
        env = {"PKG_CONFIG_PATH": str(self.prefix / "share/pkgconfig")}
        run("meson", "setup", "build", cwd=source, env=env)
        run("ninja", "-C", "build", cwd=source)
        flags = ("--format=json", "--plugin", source / "build/example.so")
        report = self.crdtrim("check", *flags, ROOT / "plugins/tests/widgets.yaml").stdout
        self.assertIn("example/notes", [each["rule"] for each in json.loads(report)["findings"]])


class FromArchive(Installed, ScratchTest):
    @classmethod
    def setUpClass(cls):
        cls.prefix = temporary_folder(cls.addClassCleanup) / "moved"
        install(unpack_archive, cls.prefix, "--libdir=lib64", "-Dtests=disabled")


class FromClone(Installed, ScratchTest):
    @classmethod
    def setUpClass(cls):
        cls.prefix = temporary_folder(cls.addClassCleanup) / "moved"
        install(clone, cls.prefix)

    def environment(self):
        folders = {"HOME": str(self.folder), "SHARE": str(self.prefix / "share")}
        return folders | path_with(self.prefix / "bin")

    def assert_completes(self, complete):
        write_files(self.folder, {"widgets.yaml": ""})
        for line, wanted in [
            ("crdtrim str", "strip"),
            ("crdtrim strip --keep-d", "--keep-depth"),
            ("crdtrim check --format sa", "sarif"),
            ("crdtrim check wid", "widgets.yaml"),
            ("crdtrim validate --cr", "--crds"),
            ("crdtrim validate --emit s", "stored"),
            ("crdtrim select --emit un", "unused"),
        ]:
            with self.subTest(line):
                self.assertIn(wanted, complete(line))
        self.assertNotIn("--keep-depth", complete("crdtrim check --keep-d"))
        self.assertNotIn("unused", complete("crdtrim validate --emit un"))

    def assert_completes_at_a_prompt(self, *shell, setup):
        env = self.environment()
        self.assert_completes(lambda line: terminal.complete(shell, setup, line, self.folder, env))

    def test_bash_completion(self):
        setup = "XDG_DATA_DIRS=$SHARE; . /usr/share/bash-completion/bash_completion"
        self.assert_completes_at_a_prompt("bash", "--norc", setup=setup)

    def test_zsh_completion(self):
        setup = "fpath+=($SHARE/zsh/site-functions); autoload compinit; compinit -u -D"
        self.assert_completes_at_a_prompt("zsh", "--no-rcs", setup=setup)

    def test_fish_completion(self):
        script = "set fish_complete_path $SHARE/fish/vendor_completions.d; complete -C $argv[1]"
        fish = ("fish", "--no-config", "-c", script)
        env = self.environment()
        self.assert_completes(lambda line: run(*fish, line, cwd=self.folder, env=env).stdout)

    def test_the_man_page_renders_without_warnings(self):
        done = run("man", "--warnings", "--local-file", self.prefix / "share/man/man1/crdtrim.1")
        self.assertEqual(done.stderr, "")
        for part in (*COMMANDS, "--keep-depth", "EXIT STATUS"):
            self.assertIn(part, done.stdout)

    def test_the_pipelines_are_installed(self):
        for name in ("helm/crdtrim-strip/plugin.yaml", "kustomize/crdtrim-fit.yaml"):
            self.assertTrue((self.prefix / "share/crdtrim/pipelines" / name).is_file())


class Quickstart(ScratchTest):
    def test_it_runs_the_example_and_leaves_the_checkout_as_it_was(self):
        source = clone(self.folder)
        done = run(source / "ci/quickstart", cwd=self.folder)
        self.assertIn("versions/unserved", done.stdout)
        self.assertEqual(git(source, "status", "--porcelain").stdout, "")
        for file in (EXAMPLE / "crds").iterdir():
            stripped = load_yaml((source / "build/example-stripped" / file.name).read_text())
            self.assertEqual(stripped, without_docs(load_yaml(file.read_text())))

        # With arguments it is crdtrim: the caller's folder, only the payload, the same status.
        write_files(self.folder, {"big.yaml": make_crd("widgets", 300)})
        command = (source / "ci/quickstart", "check", "--format=json", "big.yaml")
        report = json.loads(run(*command, cwd=self.folder, status=1).stdout)
        self.assertEqual(report["crds"][0]["name"], "widgets.example.com")
