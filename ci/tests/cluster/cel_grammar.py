"""The forms of expression that 1.34 accepts in a new rule, and literals, as tables.

A form is `RESULT <- TEXT`. In the text, `$T` is an expression of type T, and `@T` declares a
variable for the rest of the form. Types are in prefix notation: `map:string:list:A`. A capital is
a type variable, which RANGES may restrict.
"""

from cel_features import DATE_PARTS, FORMATS, IP_TESTS, TIME_PARTS, URL_PARTS

NUMBERS = ["int", "uint", "double"]
RANGES = {
    "N": NUMBERS,
    "M": NUMBERS,
    "I": ["int", "uint"],
    "O": [*NUMBERS, "bool", "string", "bytes", "timestamp", "duration"],
    "S": [*NUMBERS, "duration"],
    "K": ["string", "int", "uint", "bool"],
    "J": ["string", "int"],
    "T": ["string", "bytes"],
    "C": ["quantity", "semver"],
    "W": ["url", "quantity", "semver", "ip", "cidr", "format", "type"],
}


def _forms(text: str) -> list[str]:
    return [form.strip() for form in text.strip().replace("\n", " ; ").split(" ; ")]


# By precedence, loosest first.
OPERATORS = [
    ["A <- $bool ? $A : $A"],
    ["bool <- $bool || $bool"],
    ["bool <- $bool && $bool"],
    [
        *(f"bool <- $O {sign} $O" for sign in ("<", "<=", ">", ">=")),
        *(f"bool <- $N {sign} $M" for sign in ("<", "<=", ">", ">=")),
        *(f"bool <- ${kind} {sign} ${kind}" for sign in ("==", "!=") for kind in "ATW"),
        *_forms("""bool <- $A in $list:A ; bool <- $K in $map:K:A ; bool <- $optional:A != null
            bool <- $timestamp == null ; bool <- null != $C ; bool <- $dyn == $A"""),
    ],
    _forms("""N <- $N + $N ; N <- $N - $N ; T <- $T + $T ; list:A <- $list:A + $list:A
        timestamp <- $timestamp + $duration ; timestamp <- $duration + $timestamp
        timestamp <- $timestamp - $duration ; duration <- $timestamp - $timestamp
        duration <- $duration + $duration ; duration <- $duration - $duration"""),
    _forms("N <- $N * $N ; N <- $N / $N ; I <- $I % $I"),
    _forms("""bool <- !$bool ; bool <- !!$bool ; bool <- !!!$bool ; int <- -$int ; int <- --$int
        double <- -$double"""),
]

MACROS = _forms("""
    bool <- $list:A.all(@A, $bool) ; bool <- $map:K:A.all(@K, $bool) ; bool <- $dyn.all(@dyn, $bool)
    bool <- $list:A.exists(@A, $bool) ; bool <- $map:K:A.exists(@K, $bool)
    bool <- $list:A.exists_one(@A, $bool) ; bool <- $map:K:A.exists_one(@K, $bool)
    bool <- $list:A.all(@int, @A, $bool) ; bool <- $map:K:A.all(@K, @A, $bool)
    bool <- $list:A.exists(@int, @A, $bool) ; bool <- $map:K:A.exists(@K, @A, $bool)
    bool <- $list:A.exists_one(@int, @A, $bool) ; bool <- $map:K:A.existsOne(@K, @A, $bool)
    bool <- $dyn.exists(@dyn, @dyn, $bool)
    list:B <- $list:A.map(@A, $B) ; list:B <- $map:K:A.map(@K, $B)
    list:B <- $list:A.map(@A, $bool, $B) ; list:A <- $list:A.filter(@A, $bool)
    list:K <- $map:K:A.filter(@K, $bool) ; list:B <- $list:A.transformList(@int, @A, $B)
    list:B <- $map:K:A.transformList(@K, @A, $bool, $B)
    map:int:B <- $list:A.transformMap(@int, @A, $B) ; map:K:B <- $map:K:A.transformMap(@K, @A, $B)
    map:K:B <- $map:K:A.transformMap(@K, @A, $bool, $B)
    map:J:B <- $map:K:A.transformMapEntry(@K, @A, $map:J:B)
    map:J:B <- $list:A.transformMapEntry(@int, @A, $bool, $map:J:B)
    optional:B <- $optional:A.optMap(@A, $B) ; optional:B <- $optional:A.optFlatMap(@A, $optional:B)
""")

# Their cost follows the size of an operand, so they show a wrong size that others would hide.
GAUGES = _forms("""
    bool <- $string.contains($string) ; bool <- $string.matches($regex) ; bool <- isIP($string)
    bool <- $string.startsWith($string) ; bool <- $string.endsWith($string)
    bool <- sets.contains($list:A, $list:A) ; bool <- sets.intersects($list:A, $list:A)
    bool <- sets.equivalent($list:A, $list:A) ; bool <- $list:O.isSorted()
""")

CALLS = [
    *_forms("""
    A <- $list:A[$int] ; A <- $map:K:A[$K] ; A <- $map:string:A.key ; A <- ($A)
    dyn <- $dyn.key ; dyn <- $dyn[$K] ; bool <- has($map:string:A.key) ; bool <- has($dyn.key)
    list:A <- [$A] ; list:A <- [$A, $A,] ; list:A <- [$A, ?$optional:A] ; list:A <- [?$optional:A]
    map:K:A <- {$K: $A} ; map:K:A <- {$K: $A, $K: $A,} ; map:K:A <- {?$K: $optional:A}
    duration <- google.protobuf.Duration{seconds: $int} ; timestamp <- google.protobuf.Timestamp{}
    int <- size($T) ; int <- $T.size() ; int <- size($list:A) ; int <- $list:A.size()
    int <- size($map:K:A) ; int <- $map:K:A.size() ; int <- .size($string)
    bool <- matches($string, $regex) ; type <- type($A) ; dyn <- dyn($A) ; A <- dyn($A)
    bool <- bool($bool) ; bool <- bool($truth) ; bytes <- bytes($T) ; double <- double($N)
    double <- double($digits) ; duration <- duration($period) ; duration <- duration($duration)
    int <- int($N) ; int <- int($digits) ; int <- int($timestamp) ; int <- int($duration)
    uint <- uint($N) ; uint <- uint($digits) ; string <- string($O) ; string <- string($T)
    timestamp <- timestamp($instant) ; timestamp <- timestamp($int)
    timestamp <- timestamp($timestamp)
    string <- $string.charAt($int) ; int <- $string.indexOf($string)
    int <- $string.indexOf($string, $int) ; int <- $string.lastIndexOf($string)
    int <- $string.lastIndexOf($string, $int) ; string <- $string.lowerAscii()
    string <- $string.upperAscii() ; string <- $string.trim() ; string <- strings.quote($string)
    string <- $string.replace($string, $string) ; string <- $string.replace($string, $string, $int)
    list:string <- $string.split($string) ; list:string <- $string.split($string, $int)
    string <- $string.substring($int) ; string <- $string.substring($int, $int)
    string <- $list:string.join() ; string <- $list:string.join($string)
    string <- $string.find($regex) ; list:string <- $string.findAll($regex)
    list:string <- $string.findAll($regex, $int)
    string <- $unknown.format($list:A) ; string <- 'is %s, 100%%'.format([$O])
    string <- '%d %o %b %b'.format([$I, $I, $I, $bool]) ; string <- '%x and %X'.format([$I, $T])
    string <- '%f %.3f %e'.format([$double, $string, $double]) ; string <- 'none'.format([])
    string <- '%s %s %s'.format([$list:O, $map:K:O, $dyn]) ; string <- '%s%s'.format([null, $type])
    O <- $list:O.min() ; O <- $list:O.max() ; S <- $list:S.sum() ; int <- $list:A.indexOf($A)
    int <- $list:A.lastIndexOf($A)
    optional:A <- optional.of($A) ; optional:A <- optional.ofNonZeroValue($A)
    optional:A <- optional.none() ; list:A <- optional.unwrap($list:optional:A)
    list:A <- $list:optional:A.unwrapOpt() ; A <- $optional:A.value()
    bool <- $optional:A.hasValue() ; optional:A <- $optional:A.or($optional:A)
    A <- $optional:A.orValue($A) ; optional:A <- $list:A.first() ; optional:A <- $list:A.last()
    optional:A <- $list:A[?$int] ; optional:A <- $map:K:A[?$K] ; optional:A <- $map:string:A.?key
    optional:A <- $optional:list:A[$int] ; optional:A <- $optional:list:A[?$int]
    optional:A <- $optional:map:K:A[$K] ; optional:A <- $optional:map:K:A[?$K]
    optional:dyn <- $dyn.?key
    url <- url($string) ; bool <- isURL($string) ; map:string:list:string <- $url.getQuery()
    quantity <- quantity($string) ; bool <- isQuantity($string) ; int <- sign($quantity)
    bool <- $quantity.isInteger() ; int <- $quantity.asInteger()
    double <- $quantity.asApproximateFloat() ; quantity <- $quantity.add($quantity)
    quantity <- $quantity.add($int) ; quantity <- $quantity.sub($quantity)
    quantity <- $quantity.sub($int) ; bool <- $C.isLessThan($C) ; bool <- $C.isGreaterThan($C)
    int <- $C.compareTo($C) ; semver <- semver($string) ; semver <- semver($string, $bool)
    bool <- isSemver($string) ; bool <- isSemver($string, $bool) ; int <- $semver.major()
    int <- $semver.minor() ; int <- $semver.patch()
    ip <- ip($string) ; bool <- ip.isCanonical($string) ; int <- $ip.family() ; ip <- $cidr.ip()
    cidr <- cidr($string) ; bool <- isCIDR($string) ; bool <- $cidr.containsIP($ip)
    bool <- $cidr.containsIP($string) ; bool <- $cidr.containsCIDR($cidr) ; cidr <- $cidr.masked()
    bool <- $cidr.containsCIDR($string) ; int <- $cidr.prefixLength() ; string <- string($ip)
    string <- string($cidr) ; optional:format <- format.named($string)
    optional:list:string <- $format.validate($string)
    """),
    *(f"int <- $timestamp.get{part}()" for part in DATE_PARTS + TIME_PARTS),
    *(f"int <- $timestamp.get{part}($string)" for part in DATE_PARTS + TIME_PARTS),
    *(f"int <- $duration.get{part}()" for part in TIME_PARTS),
    *(f"string <- $url.get{part}()" for part in URL_PARTS),
    *(f"bool <- $ip.is{test}()" for test in IP_TESTS),
    *(f"format <- format.{name}()" for name in FORMATS),
]

# Most of these are refused, and the rest only just accepted.
NEAR_MISSES = _forms(r"""
    list:A <- [$A, $B] ; list:A <- [$A, dyn($A)] ; list:A <- [dyn($A), $A] ; list:A <- [$A, null]
    list:list:A <- [[], $list:A] ; list:list:A <- [$list:A, []] ; list:A <- [?$A] ; list:A <- [,]
    map:K:A <- {$K: $A, $K: $B} ; map:K:A <- {$K: $A, $J: $A} ; map:B:A <- {$B: $A}
    map:K:A <- {?$K: $A} ; bool <- ($A == $B) ; bool <- ($N == $M) ; N <- ($N + $M)
    bool <- ($A < $A) ; A <- ($A + $A) ; A <- ($A - $A) ; N <- ($N % $N) ; A <- (-$A)
    bool <- ($A == null) ; A <- ($bool ? $A : null) ; A <- ($bool ? $A : $B) ; bool <- ($A in $B)
    A <- ($bool ? $bool ? $A : $A : $A) ; bool <- (!-$int) ; int <- (-!$bool) ; int <- (+$int)
    bool <- has($A) ; bool <- has($list:A[0]) ; bool <- has($A.missing) ; A <- $B.missing
    optional:A <- $B.?missing ; A <- $list:A[$B] ; A <- $B[$K] ; bool <- $A.all(@dyn, $bool)
    bool <- $list:A.all(1, true) ; bool <- $list:A.all(x.y, true) ; bool <- $list:A.all(x, x, true)
    bool <- $list:A.all(@A, $B) ; bool <- $list:A.all(if, true) ; bool <- $list:A.all(.x, true)
    bool <- $list:A.all(__result__, true) ; bool <- $list:A.existsOne(@A, $bool)
    bool <- ($list:A.all(q, true) && q == q) ; A <- $list:A.min() ; A <- $list:A.sum()
    string <- $list:A.join() ; string <- string($A) ; int <- int($A) ; int <- size($A)
    int <- size($string,) ; int <- $quantity.sign() ; bool <- $ip.isCanonical() ; A <- missing
    A <- self.`a` ; A <- Missing{a: 1} ; duration <- google.protobuf.Duration{days: 1}
    duration <- google.protobuf.Duration{seconds: $A} ; bool <- authorizer.path('/').check('get')
    string <- '%d'.format([$A]) ; string <- '%s'.format([$A]) ; string <- '%f'.format([$A])
    string <- '%e'.format([$A]) ; string <- '%x'.format([$A]) ; string <- '%b'.format([$A])
    string <- '%o'.format([$A]) ; string <- '%s %s'.format([$A]) ; string <- '%s'.format([$A, $B])
    string <- $clause.format([$O]) ; string <- '%s'.format([[$A, $B]]) ; list:O <- $list:O.sort()
    bool <- $string.matches($badregex) ; bool <- matches($string, $badregex)
    bool <- matches($badregex, $regex) ; string <- $string.find($badregex)
    list:string <- $string.findAll($badregex) ; duration <- duration($badtext)
    timestamp <- timestamp($badtext) ; int <- int($badtext) ; uint <- uint($badtext)
    double <- double($badtext) ; bool <- bool($badtext) ; int <- int($extreme)
    uint <- uint($extreme) ; timestamp <- timestamp($extreme) ; string <- string($extreme)
    int <- int(string($extreme)) ; dyn <- dyn($badtoken) ; dyn <- dyn([$badtoken])
""")

LITERALS = {
    "bool": ["true", "false"],
    "int": "0 1 2 3 7 42 007 -1 0x1F -0xa 1000 9223372036854775807 -9223372036854775808".split(),
    "uint": "0u 1u 25U 0xFFu 18446744073709551615u".split(),
    "double": "0.0 1.5 .5 1e3 2.5E-2 1e+2 -1.25".split(),
    "string": _forms(r"""
        '' ; 'a' ; "ab" ; ',' ; 'a text of some length' ; 'żółć日本語😀żółć日' ; r'\d+\.\d' ; R"\"
        '''it's''' ; r'''a\b''' ; '\a\b\f\n\r\t\v\\\'\"\?\`' ; "\x41\X42\103\u00e9\U0001F600"
        '\377\xff' ; '// not a comment' ; 'a text that is long enough to cost more than the others'
    """)
    + ['"""a"b"""'],
    "bytes": _forms(r"""b'' ; b'abc' ; B"żółćżółć" ; b'\x41\101' ; br'\x00' ; BR'''a''' """),
    "timestamp": ["timestamp('2024-01-02T03:04:05Z')"],
    "duration": ["duration('1h')"],
    "type": "int uint double bool string bytes list map type null_type optional_type".split(),
    "dyn": ["dyn(1)", "dyn('abc')", "dyn([1, 2])", "dyn({'a': 'b'})", "dyn(null)"],
    "url": ["url('https://example.com/a')", "url('::')"],
    "quantity": ["quantity('1Gi')", "quantity('x')"],
    "semver": ["semver('1.2.3')"],
    "ip": ["ip('192.0.2.1')"],
    "cidr": ["cidr('192.0.2.0/24')"],
    "format": ["format.uri()"],
}

# Holes for text that the server looks into. Those in the first table may be a string field instead.
CHECKED_TEXT = {
    "regex": ["''", "'a'", "'^[a-z]+$'", r"r'^\d{1,3}(\.\d{1,3}){3}$'", r"'(?i)\\pL|[\\w-.]'"],
    "digits": ["'1'", "'042'", "'65535'"],
    "truth": ["'true'", "'F'", "'1'"],
    "period": ["'1s'", "'-1.5h30m'", "'0'", "'1µs'", "'.5ms'"],
    "instant": ["'2024-02-29T00:00:00Z'", "'2001-01-01T10:00:00.5+02:00'"],
    "unknown": ["string('%s')"],
}
ODD_TEXT = {
    "clause": "'%' '%z' '%.f' '%.2' '%.2s' '%5d' '%%s' '%.2d' '%.0e' '%S' '%s%'".split(),
    "badregex": r"'(' '[a' '*a' 'a**' '(?=a)' r'\1' 'a{1001}' r'\Z' '[z-a]' 'a{2,1}' ')'".split(),
    "badtext": """'' 'x' '1d' '1' '+1' '-1' '1.5' '1e3' '0x1' '1_0' 'TRUE' 'tRUE' 'inf' 'NaN'
        '1e999' '9223372036854775808' '2562048h' '1h-1m' '2023-02-29T00:00:00Z' '2024-01-01'
        '0000-01-01T00:00:00Z' '2024-01-01T24:00:00Z' '2024-01-01t00:00:00z'""".split(),
    "extreme": r"-1 -0.5 1e19 1e99 9223372036854775808u 253402300799 253402300800 b'\xff'".split(),
    "badtoken": r"""9223372036854775808 -9223372036854775809 18446744073709551616u -1u 1. 1e 0x 0X1
        1e999 1.5u 1_0 '\z' '\400' '\x1' '\u12' '\ud800' '\U00110000' b'\u00e9' rb'a' 'a "a' '''a'
        f'a' True nil é #a as while a.in a.null""".split(),
}
