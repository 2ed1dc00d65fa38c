"""Seeded writes of two managers, recorded under one CRD and replayed under another."""

import collections

from generated import root_of, to_json
from harness import ClusterCase, url_of
from lib.cluster import CRDS, wait_until
from storage import Write, difference

WRITES = 12


def served(crd):
    return [each["name"] for each in crd["spec"]["versions"] if each["served"]]


def some_content(generator, crd):
    fields = root_of(crd)["properties"]
    parts = {name: generator.value(fields[name]) for name in ("spec", "status")}
    return {"metadata": {"name": "one"}, **parts}


def some_writes(generator, crd):
    """Two managers, each of which mostly changes what it or the other sent last."""
    fields = root_of(crd)["properties"]
    has_status = "subresources" in crd["spec"]["versions"][0]
    last = {manager: some_content(generator, crd) for manager in ("first", "second")}
    for _ in range(WRITES):
        manager = generator.random.choice(list(last))
        model = generator.random.choice([*last.values(), some_content(generator, crd)])
        parts = {name: generator.changed(fields[name], model[name]) for name in ("spec", "status")}
        last[manager] = {**model, **parts}
        subresource = "/status" if has_status and generator.chance(0.3) else ""
        version = generator.random.choice(served(crd))
        yield Write(manager, version, last[manager], subresource=subresource)


class HistoryCase(ClusterCase):
    def setUp(self):
        super().setUp()
        self.seen = collections.Counter()
        self.installed = []
        self.addCleanup(self.uninstall)

    def uninstall(self):
        while self.installed:
            self.cluster.request("DELETE", url_of(self.installed.pop()))

    def install(self, *crds):
        for crd in crds:
            self.assert_status(self.cluster.request("POST", CRDS, crd), 201)
            self.installed.append(crd)
        for crd in crds:
            url = f"/apis/{crd['spec']['group']}/v1/widgets"
            wait_until(lambda url=url: self.cluster.request("GET", url).status == 200, url)

    def history(self, generator, crd):
        """The valid writes, each with its outcome. One that meets a conflict is then forced."""
        history = []
        for write in some_writes(generator, crd):
            outcome = write.send(self.cluster, crd)
            if outcome.status == 409:
                history.append((write, outcome))
                write = write._replace(force=True)
                outcome = write.send(self.cluster, crd)
            if outcome.status < 300:
                history.append((write, outcome))
        self.seen.update("conflicts" if each.conflicts else "writes" for _, each in history)
        return history

    def compare_history(self, history, crd, other, trim=lambda stored: stored):
        """`trim` takes out of a stored object what `other` is meant to add."""
        for step, (write, expected) in enumerate(history):
            found = write.send(self.cluster, other)
            if what := difference(expected, found._replace(stored=trim(found.stored))):
                writes = [str(each) for each, _ in history[: step + 1]]
                self.fail("\n".join([what, *writes, to_json(crd), to_json(other)]))
