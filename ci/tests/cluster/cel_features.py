"""One small rule for each CEL function, macro and language feature, and a few bad literals."""

from generated import INTEGER, array, record
from lib.cluster import Json

RESERVED = """true false null in as break const continue else for function if import let loop
    package namespace return var void while""".split()
FORMATS = """dns1123Label dns1123Subdomain dns1035Label dns1123LabelPrefix dns1123SubdomainPrefix
    dns1035LabelPrefix qualifiedName labelValue uri uuid byte date datetime""".split()
DATE_PARTS = "FullYear Month DayOfYear DayOfMonth Date DayOfWeek".split()
TIME_PARTS = "Hours Minutes Seconds Milliseconds".split()
URL_PARTS = "Scheme Host Hostname Port EscapedPath".split()
IP_TESTS = "Unspecified Loopback LinkLocalMulticast LinkLocalUnicast GlobalUnicast".split()

SHORT: Json = {"type": "string", "maxLength": 20}
FIELDS: dict[str, Json] = {
    "s": SHORT,
    "n": INTEGER,
    "f": {"type": "number"},
    "b": {"type": "boolean"},
    "y": {**SHORT, "format": "byte"},
    "t": {"type": "string", "format": "date-time"},
    "d": {"type": "string", "format": "duration"},
    "e": {"type": "string", "enum": ["a", "bc"]},
    "v": {"x-kubernetes-int-or-string": True, "maxLength": 20},
    "l": array(SHORT, {"maxItems": 7}),
    "ns": array(INTEGER, {"maxItems": 9}),
    "m": {"type": "object", "additionalProperties": SHORT, "maxProperties": 5},
    "o": record(s=SHORT),
    "a-b.c/d__e": SHORT,
    **dict.fromkeys(RESERVED, INTEGER),
}

# Rules are separated by " ; " or a line break.
RULES = r"""
self.b && !self.b || self.b ; (self.b ? 1 : 2) == 1 ; -self.n + 1 - 2 * 3 / 4 % 5 != 0
self.s + 'a' <= 'b' ; self.y + b'a' > b'b' ; self.l + ['a'] == self.l ; self.t - self.t < self.d
self.t + self.d > self.t ; self.s in self.l ; self.s in self.m ; self.l[0] == self.m['a']
self.n < 1.5 ; self.n < 1u ; self.f >= 1 ; 1u <= self.f ; self.v == 1 ; self.v < 1.5
self.o == null ; self.t == null ; self.d != null ; self.e.contains('a') ; self.v.contains('a')
has(self.s) ; has(self.m.a) ; self == oldSelf ; type(self.v) == string ; type(null) == null_type
type(self.t) == google.protobuf.Timestamp ; type(self.d) == google.protobuf.Duration
self.a__dash__b__dot__c__slash__d__underscores__e == '' ; .self.b ; .size(self.s) == 1
0x1F == 31 ; 1e3 == .5 ; r'\d' == '''a''' ; br'\d' == b'\xff' ; '\U0001F600\101' == "\u00e9"
[1, 2,] == [1] ; {'a': 1,} == {'b': 2} ; [1, 'a'].size() == 2 ; [dyn(1), 'a'].size() == 2
['a', dyn(1)].size() == 2 ; {'a': 1, 'b': 'c'}.size() == 2 ; [[], [1]].size() == 2
[null, self.o].size() == 2 ; [self.o, null].size() == 2 ; self.b // comment
size(self.s) == self.l.size() ; self.s.matches('^a+$') ; matches(self.s, 'a')
self.s.contains('a') ; self.s.startsWith('a') ; self.s.endsWith('a') ; dyn(self.s) == 1
bool(self.s) ; bytes(self.s) == self.y ; double(self.n) == 1.0 ; duration(self.s) == self.d
int(self.s) == 1 ; uint(self.n) == 1u ; timestamp(self.s) == self.t ; string(self.y) == ''
string(self.n) == '' ; string(self.n) + 'a' == '' ; string(self.s) + 'a' == ''
self.s.matches('(') ; matches(self.s, '(') ; self.s.find('(') == '' ; int('x') == 1
self.d == duration('x') ; self.t == timestamp('x')
self.l.all(x, x == '') ; self.l.exists(x, x == '') ; self.l.exists_one(x, x == '')
self.l.map(x, 1) == [1] ; self.l.map(x, x == '', 1) == [1] ; self.l.filter(x, x == '') == ['']
self.m.all(k, k.contains('a')) ; self.l.map(x, x).all(y, y == '') ; ['ab'].all(x, x.contains('a'))
self.l.filter(x, true).all(y, y.contains('a')) ; (self.l + self.l).all(x, x.contains('a'))
self.l[0].contains('a') ; self.m['a'].contains('a') ; self.m.a.contains('a')
self.l.all(i, x, x == '') ; self.m.exists(k, x, x == '') ; self.l.exists_one(i, x, x == '')
self.l.existsOne(i, x, x == '') ; self.l.transformList(i, x, i) == [1]
self.l.transformList(i, x, i > 0, i) == [1] ; self.m.transformMap(k, x, 1) == {'a': 1}
self.m.transformMap(k, x, x == '', 1) == {'a': 1} ; self.m.transformMapEntry(k, x, {x: k}) == self.m
self.m.transformMapEntry(k, x, x == '', {x: k}) == self.m
self.s.charAt(0) == '' ; self.s.indexOf('a') == 0 ; self.s.indexOf('a', 1) == 0
self.s.lastIndexOf('a') == 0 ; self.s.lastIndexOf('a', 1) == 0 ; self.s.lowerAscii() == ''
self.s.upperAscii() == '' ; self.s.trim() == '' ; self.s.replace('a', 'bc').contains('a')
self.s.replace('a', 'b', 1) == '' ; self.s.split('a').all(x, true) ; self.s.split('a', 2) == ['']
self.s.substring(1) == '' ; self.s.substring(1, 2) == '' ; self.l.join() == ''
self.l.join(',') == '' ; self.s.find('a') == '' ; self.s.findAll('a') == ['']
self.s.findAll('a', 1) == [''] ; strings.quote(self.s) == '' ; '%s'.format([self.s]) == ''
'%s %d'.format([self.s, 1]) == '' ; '%.2f %e %x %X %o %b'.format([1.0, 1.0, 1, 1, 1, 1]) == ''
'%d'.format(['a']) == '' ; '%s %s'.format(['a']) == '' ; '%f'.format([1]) == ''
self.l.isSorted() ; self.ns.sum() == 1 ; self.ns.min() == 1 ; self.l.max() == ''
self.l.indexOf('a') == 0 ; self.l.lastIndexOf('a') == 0 ; sets.contains(self.l, ['a'])
sets.intersects(self.l, ['a']) ; sets.equivalent(self.l, ['a'])
self.?s.hasValue() ; self.l[?0].hasValue() ; self.m[?'a'].hasValue() ; self.?o.s.hasValue()
has(self.?o.s) ; [?self.?s] == [''] ; {?'a': self.?s} == self.m ; optional.of(1).value() == 1
optional.ofNonZeroValue(1).hasValue() ; optional.none().hasValue() ; self.?n.orValue(1) == 1
self.?n.or(self.?n).hasValue() ; self.?n.optMap(x, x + 1).hasValue() ; self.?n == null
self.?o.optFlatMap(x, x.?s).hasValue() ; type(self.?n) == optional_type
optional.unwrap([self.?n]) == [1] ; [self.?n].unwrapOpt() == [1] ; self.l.first().hasValue()
self.l.last().hasValue()
isURL(self.s) ; url(self.s).getQuery().size() == 0 ; url(self.s) == url('/a')
isQuantity(self.s) ; sign(quantity(self.s)) == 1 ; quantity(self.s).isInteger()
quantity(self.s).asInteger() == 1 ; quantity(self.s).asApproximateFloat() == 1.0
quantity(self.s).add(1).isInteger() ; quantity(self.s).add(quantity('1')).isInteger()
quantity(self.s).sub(1).isInteger() ; quantity(self.s).sub(quantity('1')).isInteger()
quantity(self.s).isLessThan(quantity('1')) ; quantity(self.s).isGreaterThan(quantity('1'))
quantity(self.s).compareTo(quantity('1')) == 0 ; quantity(self.s) == quantity('1')
isSemver(self.s) ; isSemver(self.s, true) ; semver(self.s).major() == 1
semver(self.s, true).minor() == 1 ; semver(self.s).patch() == 1 ; semver(self.s) == semver(self.s)
semver(self.s).isLessThan(semver(self.s)) ; semver(self.s).isGreaterThan(semver(self.s))
semver(self.s).compareTo(semver(self.s)) == 0
isIP(self.s) ; ip.isCanonical(self.s) ; ip(self.s).family() == 4 ; string(ip(self.s)) == ''
ip(self.s) == ip('::1') ; isCIDR(self.s) ; cidr(self.s).containsIP(self.s)
cidr(self.s).containsIP(ip(self.s)) ; cidr(self.s).containsCIDR(self.s)
cidr(self.s).containsCIDR(cidr(self.s)) ; cidr(self.s).ip().family() == 4
cidr(self.s).masked().prefixLength() == 8 ; string(cidr(self.s)) == ''
cidr(self.s) == cidr(self.s) ; type(ip(self.s)) == net.IP ; type(cidr(self.s)) == net.CIDR
format.named('uri').hasValue() ; format.uri() == format.uuid()
"""

ENTRIES: list[Json] = [
    *(
        {"rule": text}
        for text in (
            *RULES.strip().replace("\n", " ; ").split(" ; "),
            *(f"self.t.get{part}() == 1" for part in DATE_PARTS + TIME_PARTS),
            *(f"self.t.get{part}('UTC') == 1" for part in DATE_PARTS + TIME_PARTS),
            *(f"self.d.get{part}() == 1" for part in TIME_PARTS),
            *(f"url(self.s).get{part}() == ''" for part in URL_PARTS),
            *(f"ip(self.s).is{test}()" for test in IP_TESTS),
            *(f"format.{name}().validate(self.s).hasValue()" for name in FORMATS),
            *(f"self.__{word}__ == 1" for word in RESERVED),
            *(f"self.{word} == 1" for word in RESERVED),
            "has(self.namespace)",
            "self.?namespace.hasValue()",
            "self.m.namespace == ''",
        )
    ),
    {"rule": "self.b", "messageExpression": "'a' + self.s"},
    {"rule": "self.b", "reason": "FieldValueForbidden"},
    {"rule": "self.b", "fieldPath": ".o.s"},
    {"rule": "self.b", "fieldPath": ".m['a']"},
    {"rule": "oldSelf.hasValue()", "optionalOldSelf": True},
    {"rule": "oldSelf.b", "optionalOldSelf": False},
]


def schema_with(entry: Json) -> Json:
    return record(spec=record({"x-kubernetes-validations": [entry]}, **FIELDS))
