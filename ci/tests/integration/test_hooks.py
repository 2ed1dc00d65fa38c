"""Real pre-commit, given this project as a local git URL."""

import json
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor

from support import (
    CRDTRIM,
    ROOT,
    ScratchTest,
    crdtrim,
    git,
    load_yaml,
    make_crd,
    make_object,
    make_repository,
    path_with,
    recipe,
    run,
    source_repository,
    temporary_folder,
    without_docs,
    write_files,
)

BUILDING = "Building crdtrim"


class Project:
    """A user's repository, with pre-commit's store of hooks in `store`."""

    def __init__(self, folder, store):
        self.folder = folder
        self.env = {"PRE_COMMIT_HOME": str(store)}
        make_repository(folder)
        run("pre-commit", "install", cwd=folder, env=self.env)

    def use(self, hook, **settings):
        source = source_repository()
        repository = {
            "repo": source.as_uri(),
            "rev": git(source, "rev-parse", "HEAD").stdout.strip(),
            "hooks": [{"id": hook, "verbose": True, **settings}],
        }
        write_files(self.folder, {".pre-commit-config.yaml": json.dumps({"repos": [repository]})})

    def commit(self, files, status=0):
        """Commits the files and any other change. Gives what the hooks printed."""
        write_files(self.folder, files)
        git(self.folder, "add", "--all")
        return git(self.folder, "commit", "--message=Change", env=self.env, status=status).stderr


class Hooks(ScratchTest):
    @classmethod
    def setUpClass(cls):
        """Two projects commit at once, and both find the hook unbuilt."""
        cls.store = temporary_folder(cls.addClassCleanup)
        projects = [Project(temporary_folder(cls.addClassCleanup), cls.store) for _ in range(2)]
        for project in projects:
            project.use("crdtrim")
        with ThreadPoolExecutor() as pool:
            files = {"crd.yaml": make_crd("widgets", 1)}
            cls.first_outputs = list(pool.map(lambda project: project.commit(files), projects))

    def setUp(self):
        super().setUp()
        self.project = Project(self.folder, self.store)

    def test_it_is_built_once(self):
        self.assertEqual("".join(self.first_outputs).count(BUILDING), 1)
        (program,) = self.store.glob("repo*/.cache/hook/*/bin/crdtrim")
        built = program.stat().st_ctime_ns
        self.project.use("crdtrim")
        output = self.project.commit({"crd.yaml": make_crd("widgets", 1)})
        self.assertIn("Passed", output)
        self.assertNotIn(BUILDING, output)
        self.assertEqual(program.stat().st_ctime_ns, built)

    def test_a_crd_that_is_too_big_is_stopped_mended_and_let_through(self):
        name, original = "my crds/big one.YAML", make_crd("widgets", 300)
        self.project.use("crdtrim")
        self.assertIn("size/apply-limit", self.project.commit({name: original}, status=1))

        self.project.use("crdtrim-fit")
        self.assertIn("files were modified", self.project.commit({}, status=1))
        self.project.commit({})
        mended = (self.folder / name).read_text()
        self.assertIn("description", mended)
        self.assertEqual(without_docs(load_yaml(mended)), without_docs(load_yaml(original)))

        self.project.use("crdtrim")
        self.assertIn("Passed", self.project.commit({name: mended + "# Checked again.\n"}))

    def test_strip_takes_the_users_arguments(self):
        self.project.use("crdtrim-strip", args=["--keep", "field1"])
        self.project.commit({"crd.yaml": make_crd("widgets", 3)}, status=1)
        self.project.commit({})
        self.assertEqual(git(self.folder, "show", "HEAD:crd.yaml").stdout.count("description"), 1)

    def test_only_a_broken_crd_stops_a_commit_among_files_that_do_not_parse(self):
        self.project.use("crdtrim")
        self.project.commit({"settings.json": "{ // a comment\n}", "play.yml": "a: {{ b }: [\n"})
        broken = make_crd("widgets", 1) + "\t: [\n"
        self.assertIn("crd.yaml:", self.project.commit({"crd.yaml": broken}, status=1))

    def test_rules_about_the_whole_set_wait_for_the_whole_set(self):
        files = {f"crds/{name}.yaml": make_crd(name, 1) for name in ("cogs", "gears", "nuts")}
        files[".crdtrim.yaml"] = "rules:\n  size/crd-count: {severity: error, max: 2}\n"
        self.project.use("crdtrim")
        self.assertNotIn("size/crd-count", self.project.commit(files))

        self.project.use("crdtrim", entry="ci/hook check", args=["crds"], pass_filenames=False)
        self.assertIn("size/crd-count", self.project.commit({}, status=1))

    def test_the_hooks_for_all_read_the_configured_paths(self):
        big = make_crd("widgets", 300)
        files = {"crds/big.yaml": big, "test/big.yaml": big}
        files[".crdtrim.yaml"] = "paths: [crds]\nfit: {keep: field1}\nstrip: {keep: field1}\n"
        self.project.use("crdtrim-all")
        self.assertNotIn("test/big.yaml", self.project.commit(files, status=1))
        for hook in ("crdtrim-fit-all", "crdtrim-strip-all"):
            self.project.use(hook)
            self.assertIn("files were modified", self.project.commit({}, status=1))
            self.project.commit({})
        self.assertEqual((self.folder / "crds/big.yaml").read_text().count("description"), 1)
        self.assertEqual((self.folder / "test/big.yaml").read_text(), big)

    def test_the_system_hooks_run_the_program_on_path(self):
        store = temporary_folder(self.addCleanup)
        self.project.env = {"PRE_COMMIT_HOME": str(store), **path_with(CRDTRIM.parent)}
        original = make_crd("widgets", 300)
        self.project.use("crdtrim-system")
        self.assertIn("size/apply-limit", self.project.commit({"crd.yaml": original}, status=1))

        def rewritten_by(hook, text):
            self.project.use(hook)
            self.assertIn("files were modified", self.project.commit({"crd.yaml": text}, status=1))
            self.project.commit({})
            return git(self.folder, "show", "HEAD:crd.yaml").stdout

        fitted = rewritten_by("crdtrim-fit-system", original)
        self.assertIn("description", fitted)
        crdtrim("check", "crd.yaml", cwd=self.folder)
        stripped = rewritten_by("crdtrim-strip-system", original)
        self.assertEqual(load_yaml(stripped), without_docs(load_yaml(original)))
        self.assertEqual(list(store.glob("repo*/.cache")), [])

    def test_validate_judges_a_changed_object_and_the_objects_of_a_changed_crd(self):
        built_in = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
        self.project.use("crdtrim-validate")
        no_object = {"crds/gears.yaml": make_crd("gears", 2), "deploy/map.yaml": built_in}
        self.assertIn("Passed", self.project.commit(no_object))

        wrong = {"deploy/my gear.yaml": make_object("gears", "a", field1=1)}
        self.assertIn("deploy/my gear.yaml:4:9", self.project.commit(wrong, status=1))
        right = {"deploy/my gear.yaml": make_object("gears", "a", field1="1")}
        self.assertIn("1 valid", self.project.commit(right))
        self.assertIn("Passed", self.project.commit({"deploy/map.yaml": built_in + "data: {}\n"}))

        output = self.project.commit({"crds/gears.yaml": make_crd("gears", 1)}, status=1)
        self.assertRegex(output, r"objects/unknown-field.*\n.*deploy/my gear\.yaml:4:1")

    def test_validate_from_path_obeys_the_recipes_configuration(self):
        self.project.env |= path_with(CRDTRIM.parent)
        config, hooks = recipe("Validate objects on each commit")
        ((hook,),) = load_yaml(hooks)
        self.project.use(hook["id"])
        wrong = make_object("gears", "a", field0=1)
        files = {".crdtrim.yaml": config, "config/crd/gears.yaml": make_crd("gears", 1)}
        files |= {"deploy/a.yaml": make_object("gears", "a"), "test/a.yaml": wrong}
        self.assertIn("(1 valid)", self.project.commit(files))
        self.assertIn("objects/invalid", self.project.commit({"deploy/a.yaml": wrong}, status=1))

    def test_vendor_stops_a_commit_that_outdates_the_vendored_folder(self):
        self.project.use("crdtrim-vendor")
        config = "vendor: [{from: upstream, to: crds}]\n"
        files = {".crdtrim.yaml": config, "upstream/gears.yaml": make_crd("gears", 1)}
        self.assertIn("vendor/stale", self.project.commit(files, status=1))
        crdtrim("vendor", cwd=self.project.folder)
        self.assertIn("up to date", self.project.commit({}))

    def test_a_template_is_known_for_one_when_it_comes_alone(self):
        chart = shutil.copytree(ROOT / "testdata/traps/chart", self.folder / "chart")
        expected = temporary_folder(self.addCleanup)
        crdtrim("strip", "-o", expected, chart)
        self.project.use("crdtrim-strip")
        self.project.commit({}, status=1)
        for name in ("templates/crd.yaml", "crds/braces.yaml"):
            self.assertEqual((chart / name).read_text(), (expected / name).read_text())


class Launcher(unittest.TestCase):
    def test_it_names_missing_packages_and_installs_none(self):
        folder = temporary_folder(self.addCleanup)
        git(folder, "clone", "--quiet", source_repository().as_uri(), "clone")
        write_files(
            folder, {f"bin/{n}": '#!/bin/sh\ntouch "$0.ran"\n' for n in ("apt-get", "sudo")}
        )
        for program in folder.glob("bin/*"):
            program.chmod(0o755)
        no_libraries = {"PKG_CONFIG_LIBDIR": str(folder), "PKG_CONFIG_PATH": ""}
        env = no_libraries | path_with(folder / "bin")
        done = run(folder / "clone/ci/hook", "check", env=env, status=2)
        command = "sudo apt-get install libyaml-dev libfyaml-dev libpcre2-dev libarchive-dev"
        command += " zlib1g-dev\n"
        self.assertIn(command, done.stderr)
        self.assertEqual(list(folder.glob("bin/*.ran")), [])
