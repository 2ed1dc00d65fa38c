"""A stand-in for GitHub's runner, written from its documentation. It runs a composite action."""

import re
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from releases import REPOSITORY
from support import load_yaml, run, source_repository


@dataclass
class Job:
    status: int = 0
    log: str = ""
    summary: str = ""
    outputs: dict = field(default_factory=dict)
    commands: list = field(default_factory=list)  # (name, properties, message)
    path: list = field(default_factory=list)


def unescape(text):
    return re.sub("%(0D|0A|3A|2C|25)", lambda match: chr(int(match[1], 16)), text)


def commands_in(log):
    """The commands that the runner would obey: `::` first on a line, and `##[` anywhere."""
    resume = None
    for line in re.split(r"\r\n|\r|\n", log):
        if resume:
            resume = None if line.strip() == resume else resume
        elif match := re.match(r"\s*::([\w-]+)(?: (.*?))?::(.*)", line):
            name, properties, message = match.groups("")
            if name == "stop-commands":
                resume = f"::{message}::"
                continue
            pairs = (pair.split("=", 1) for pair in properties.split(",") if pair)
            yield name, {key: unescape(value) for key, value in pairs}, unescape(message)
        elif match := re.search(r"##\[(\w+)", line):
            yield f"##[{match[1]}", {}, line
    assert not resume, "commands were stopped and never resumed"


def unpack_action(folder):
    """The runner gets an action as an archive, without its history."""
    no_git = shutil.ignore_patterns(".git")
    return shutil.copytree(source_repository(), folder / "action", ignore=no_git)


class Runner:
    """Runs jobs one after another. `server_url`, on loopback, stands for GitHub."""

    def __init__(self, action, folder, server_url):
        self.action, self.temp = action, folder / "temp"
        self.server_url, self.repository = server_url, REPOSITORY
        (self.definition,) = load_yaml((action / "action.yml").read_text())

    def run_job(self, workspace, variables=None, same_job=False, **inputs):
        """`variables` are those that the event sets, such as GITHUB_BASE_REF."""
        self.variables = variables or {}
        if not same_job:
            shutil.rmtree(self.temp, ignore_errors=True)
            self.temp.mkdir()
        given = {name.replace("_", "-"): value for name, value in inputs.items()}
        declared = {name: each["default"] for name, each in self.definition["inputs"].items()}
        assert given.keys() <= declared.keys()
        self.context = {f"inputs.{name}": value for name, value in (declared | given).items()}
        self.context["github.server_url"] = self.server_url
        self.context["github.action_repository"] = self.repository

        job = Job()
        for step in self.definition["runs"]["steps"]:
            if job.status == 0:
                for name, value in self._run(step, workspace, job).items():
                    self.context[f"steps.{step['id']}.outputs.{name}"] = value
        for name, output in self.definition["outputs"].items():
            job.outputs[name] = self._expand(output["value"])
        job.commands = list(commands_in(job.log))
        return job

    def _expand(self, text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: self.context.get(match[1], ""), text)

    def _run(self, step, workspace, job):
        # An expression in a script is pasted in as code, which would let an input run commands.
        assert step["shell"] == "bash" and "${{" not in step["run"]
        folder = Path(tempfile.mkdtemp(dir=self.temp))
        files = {name: folder / name for name in ("OUTPUT", "PATH", "STEP_SUMMARY")}
        env = {name: self._expand(value) for name, value in step.get("env", {}).items()}
        env |= {
            **self.variables,
            "GITHUB_ACTIONS": "true",
            "GITHUB_ACTION_PATH": str(self.action),
            "GITHUB_WORKSPACE": str(workspace),
            "RUNNER_TEMP": str(self.temp),
        }
        for name, file in files.items():
            file.touch()
            env[f"GITHUB_{name}"] = str(file)
        shell = ("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"])
        done = run(*shell, cwd=workspace, env=env, status=None)
        job.status = done.returncode
        job.log += done.stdout + done.stderr
        job.summary += files["STEP_SUMMARY"].read_text()
        job.path += files["PATH"].read_text().splitlines()
        return dict(line.split("=", 1) for line in files["OUTPUT"].read_text().splitlines())
