"""What rules evaluate to, and what they cost, without a server.

Each answer is that of kube-apiserver 1.34. ci/tests/cluster/test_rule_results.py asks one about
generated rules.
"""

import json
import unittest

from program import InFolder, lamps_crd

STRING = {"type": "string", "maxLength": 40}
INTEGER = {"type": "integer"}


def list_of(items, kind="atomic", most=5, **more):
    return {
        "type": "array",
        "items": items,
        "maxItems": most,
        "x-kubernetes-list-type": kind,
        **more,
    }


def record(**properties):
    return {"type": "object", "properties": properties}


PORT = {**record(name=STRING, number=INTEGER), "required": ["name"]}
SPEC = record(
    count=INTEGER,
    absent=record(deep=record(text=STRING)),
    tags=list_of(STRING, "set"),
    pairs=list_of(list_of(INTEGER), "set"),
    ports=list_of(PORT, "map", **{"x-kubernetes-list-map-keys": ["name"]}),
    ratios=list_of({"type": "number"}),
    since={"type": "string", "format": "date-time"},
    odd=record(**{"a-b": INTEGER}),
    labels={"type": "object", "additionalProperties": STRING, "maxProperties": 5},
    many=list_of(INTEGER, most=1200),
    other=list_of(INTEGER, most=1200),
)
NEW = {
    "count": 1,
    "tags": ["a", "b"],
    "pairs": [[1, 2]],
    "ports": [{"name": "web", "number": 80}, {"name": "dns"}],
    "ratios": [1, 2.5],
    "since": "2024-03-31T01:30:00Z",
    "odd": {"a-b": 1},
    "labels": {"a": "x", "b": "y"},
}
OLD = {**NEW, "tags": ["b", "a"], "ports": NEW["ports"][::-1], "count": 0}

TRUE = r"""
!(dyn(self.count + 9007199254740992) in [1.0, 9007199254740992.0]) && dyn(self.count) in [1.5, 1.0]
!(dyn(9007199254740993u) in [9007199254740992.0]) && dyn(9007199254740992.0) in [9007199254740993]
'żółć'.substring(1, 3) == 'ół' && 'żółć'.indexOf('ć') == 3 && 'ab'.indexOf('', 9) == 9
'a,b,c'.split(',', 2) == ['a', 'b,c'] && 'ab'.replace('', '-') == '-a-b-'
'a1b22'.findAll('[0-9]*') == ['', '1', '22'] && 'abc'.find('x') == ''
'%.2f %x %b'.format([1234.5, 'é', true]) == '1,234.50 c3a9 1'
'%e|%.15e'.format([-1250.0, 0.015]) == '-1.250000×10⁰³| 1.500000×10⁻⁰²'
'%s'.format([['é\u00a0日\n']]) == r'["é\u00a0日\n"]'
self.tags == ['b', 'a'] && ['b', 'a'] != self.tags && size(self.tags + ['b', 'c']) == 3
self.ports == oldSelf.ports && size(self.ports + oldSelf.ports) == 2
self.ratios.sum() == 3.5 && self.ratios.isSorted() && sets.equivalent(self.tags, ['a', 'b', 'a'])
self.labels.transformMap(k, v, k + v) == {'a': 'ax', 'b': 'by'} && self.tags.exists(i, v, i == 1)
self.count / 0 == 1 || self.?absent.deep.text.orValue('none') == 'none'
url('https://[::1]:80/a b?k=1&k=2').getHostname() == '::1'
url('/a b?k=1&k=2').getEscapedPath() == '/a%20b' && url('/?k=1&k=2').getQuery().k == ['1', '2']
cidr('10.1.2.3/8').masked() == cidr('10.0.0.0/8') && !isIP('::ffff:1.2.3.4')
quantity('1.5Ki').compareTo(quantity('1536')) == 0 && !quantity('1.5Ki').isInteger()
quantity('1k').add(24).asInteger() == 1024 && quantity('1e-12') == quantity('1n')
quantity('99999999999999999999').add(1).isGreaterThan(quantity('99999999999999999999'))
sign(quantity('0').sub(-9223372036854775808)) == -1 && quantity('9Ei') == quantity('8Ei')
semver('1.0.0-rc.9').isLessThan(semver('1.0.0-rc.10')) && semver('v01.2', true).minor() == 2
format.dns1123Label().validate('a.b').hasValue() && !format.named('x').hasValue()
self.since.getHours('-02:30') == 23 && self.since.getDayOfWeek() == 0
google.protobuf.Duration{nanos: -1, seconds: 5} == duration('4.999999999s')
google.protobuf.Timestamp{seconds: 60} == timestamp('1970-01-01T00:01:00Z')
google.protobuf.Int64Value{value: self.count} + 4 == 5 && null != google.protobuf.BytesValue{}
google.protobuf.Int32Value{value: 2147483648, value: -3} == -3
google.protobuf.FloatValue{value: 0.1} == 0.10000000149011612
type(google.protobuf.ListValue{values: [self.count]}[0]) == double
google.protobuf.Struct{fields: {'a': {'b': [1]}}}.a.b[0] / 2.0 == 0.5
!(dyn(b'a') in google.protobuf.Struct{fields: {'a': 1}})
type(google.protobuf.Value{}) == null_type && google.protobuf.Value{string_value: 'k'} == 'k'
{dyn(1): 'a', dyn(1u): 'b'}.size() == 2 && {dyn(1u): 'b', dyn(1): 'a'}[1.0] == 'a'
!(dyn(1) in {1.0: 'a'}) && !(dyn(9007199254740992.0) in {9007199254740993: 'a'})
{'a': 1, ?'a': optional.ofNonZeroValue(0)}.size() == 0
[self.?tags].all(o, o.value() != oldSelf.tags) && self.?tags.value() == oldSelf.tags
[self.?ratios].all(o, type(o.value()[0]) == int)
[optional.of(self.?count)].all(o, type(o.value()) == int)
(self.count == 1 ? self.?tags : optional.none()).value() == oldSelf.tags
(self.count == 1 ? optional.of(self.tags) : optional.none()).value() != oldSelf.tags
!has([self.?labels][0].a)
!(dyn(b'a') in [self.tags[0]]) && !(dyn(b'a') in [b'b']) && !(dyn(quantity('1')) in ['a'])
size(self.tags + ['c']) == size(self.tags + ['c']) && self.tags + ['c'] == self.tags + ['c']
[self.tags].all(s, size(s + ['c']) == 3 && size(s + ['a']) == 2 && s == ['b', 'a'])
['c', 'd'].all(x, x in self.tags + [x]) && size(self.tags + ['c'] + ['d']) == 4
[self.ports].all(p, size(p + dyn([self.odd])) == size(p + dyn([self.odd])))
"""
ERRORS = r"""
self.absent.deep.text == ''
self.count + 9223372036854775807 > 0
'abc'.charAt(self.count + 3) == ''
quantity('1.5').asInteger() == 1
[self.?odd].all(o, o.value().a__dash__b == 1)
[optional.of(quantity('1'))].all(o, o.value().isInteger())
google.protobuf.Duration{nanos: 2147483648} > duration('0s')
google.protobuf.UInt32Value{value: 4294967296u} > 0u
dyn(google.protobuf.Any{}) == 1
self.pairs != oldSelf.pairs
self.pairs == oldSelf.pairs || true
size(self.tags + dyn([[1]])) > 0 || true
dyn(b'a') in {'a': 1} || true
dyn(semver('1.0.0')) in {'a': 1} || true
dyn(b'a') in ['a'] || true
dyn(format.uri()) in [1, 2] || true
"""
# The server has an answer to these, but not always the same one.
UNCHECKED = r"""
self.labels.map(k, k)[0] == 'a'
google.protobuf.Value{bool_value: true, number_value: 1.0} == true
'%s'.format([['\U0001FAE8']]).size() == 5
"""
# The server's `+` changes a set's index, and may write into the room that a list has to spare.
UNCHECKED += """\
[self.tags].all(s, size(s + ['c']) == size(s + ['c']))
[self.tags].all(s, size(s + ['c']) == 3 && s != ['a', 'c'])
self.ratios + [1.5] != self.ratios + [2.5]
['c', 'd'].map(x, self.tags + [x])[0][2] == 'c'
"""
# What one turn of `self.many.all(x, ...)` costs.
COSTS = {
    "true": 3,
    "x >= 0": 5,
    "!self.?absent.deep.text.hasValue()": 6,
    "self.absent.deep.text + 'a' == '' || true": 6,
    "has(self.many)": 4,
    "self.?many.optMap(unused, 1).hasValue()": 8,
    "cidr('2001:db8::/128').containsIP('2001:db8::')": 10,
}
# It is true, and costs about the product of the sizes.
PRODUCT = "!sets.contains(self.many, self.other)"


class RuleResults(InFolder):
    def verdict(self, rules, spec=NEW, *more):
        """Of an update from OLD."""
        rules = [each if isinstance(each, dict) else {"rule": each} for each in rules]
        schema = record(spec={**SPEC, "x-kubernetes-validations": rules})
        crd = lamps_crd(schema)
        head = {"apiVersion": "example.com/v1", "kind": "Lamp", "metadata": {"name": "one"}}
        documents = {"crd": crd, "new": {**head, "spec": spec}, "old": {**head, "spec": OLD}}
        for name, document in documents.items():
            self.write(f"{name}.json", json.dumps(document).encode())
        flags = ("--fail-on=never", "--crds=crd.json", "--saved=old.json")
        findings = self.report("validate", *flags, *more, "new.json")["findings"]
        errors = [each["message"] for each in findings if each["rule"] != "objects/unchecked"]
        if errors:
            return "error" if "fail with an error" in errors[0] else "refused"
        return "unchecked" if findings else "accepted"

    def test_rules_that_hold(self):
        for rule in TRUE.strip().splitlines():
            with self.subTest(rule):
                self.assertEqual(self.verdict([rule]), "accepted")
                self.assertEqual(self.verdict([f"!({rule})"]), "refused")

    def test_rules_that_fail_with_an_error(self):
        for rule in ERRORS.strip().splitlines():
            with self.subTest(rule):
                self.assertEqual(self.verdict([rule]), "error")

    def test_rules_without_one_answer_are_unchecked(self):
        for rule in UNCHECKED.strip().splitlines():
            with self.subTest(rule):
                self.assertEqual(self.verdict([rule]), "unchecked")

    def test_an_optional_old_self_has_lost_its_schema(self):
        for rule, verdict in (
            ("self.tags == oldSelf.value().tags", "accepted"),
            ("oldSelf.value().tags == self.tags", "refused"),
            ("type(oldSelf.value().since) == string", "accepted"),
            ("oldSelf.value().since <= self.since", "error"),
            ("oldSelf.value().odd.a__dash__b == 1", "error"),
        ):
            with self.subTest(rule):
                self.assertEqual(self.verdict([{"rule": rule, "optionalOldSelf": True}]), verdict)

    def test_older_servers_print_an_exponent_otherwise(self):
        for clause, verdict in (("%e", "unchecked"), ("%f", "accepted")):
            rule = f"'{clause}'.format([1.5]).size() < 14"
            self.assertEqual(self.verdict([rule], NEW, "--kubernetes=1.31"), verdict)

    def test_costs_of_a_turn(self):
        """A rule is unchecked from a cost of 900,000."""
        for body, cost in COSTS.items():
            rule = f"self.many.all(x, {body}) && {PRODUCT}"
            for more, verdict in ((-1, "accepted"), (0, "unchecked")):
                with self.subTest(body, more=more):
                    spec = {"many": [0] * 1000, "other": [1] * (900 - cost + more)}
                    self.assertEqual(self.verdict([rule], spec), verdict)

    def test_a_cost_decides_only_outside_a_tenth_of_each_limit(self):
        for count in (1, 20):
            for percent, verdict in ((89, "accepted"), (109, "unchecked"), (111, "refused")):
                with self.subTest(count=count, percent=percent):
                    spec = {"many": [0] * 1000, "other": [1] * (percent * (5 if count > 1 else 10))}
                    self.assertEqual(self.verdict([PRODUCT] * count, spec), verdict)

    def test_a_cheap_rule_that_doubles_a_list_again_and_again_is_unchecked(self):
        rule = "[[1]]" + ".map(x, x + x)" * 40 + "[0].size() > 0"
        self.assertEqual(self.verdict([rule]), "unchecked")


if __name__ == "__main__":
    unittest.main()
