oracle_sources = files('support/archive_oracle.c', 'support/cel_oracle.c', 'support/object_oracle.c',
  'support/oracles.c', 'support/pattern_oracle.c', 'support/strip_oracle.c', 'support/stripping.c')
pack_args = ['-DCT_PACK_FOLDER="@0@"'.format(meson.project_build_root() / 'rules')]

if get_option('fuzzers')
  # ci/fuzz sets the compiler and instruments the rest of the code.
  foreach oracle : ['scanner', 'json', 'template', 'strip', 'archive', 'pattern', 'cel',
    'evaluator', 'validator']
    executable('fuzz-' + oracle, 'fuzz/target.c', oracle_sources,
      c_args: pack_args + ['-DCT_ORACLE=ct_oracle_' + oracle],
      link_args: '-fsanitize=fuzzer',
      dependencies: core_dep)
  endforeach
endif

test('bytes',
  executable('test-bytes', 'test_bytes.c', dependencies: core_dep, build_by_default: false))

check_dep = dependency('check', required: get_option('tests'))
if not check_dep.found()
  subdir_done()
endif

test_args = pack_args + ['-DCT_TESTDATA="@0@"'.format(meson.project_source_root() / 'testdata')]
support = static_library('test-support', oracle_sources,
  'support/layout.c', 'support/reading.c', 'support/sample.c', 'support/suite.c',
  c_args: test_args,
  dependencies: [core_dep, check_dep],
  build_by_default: false)

suites = ['base', 'files', 'pool', 'words', 'regexp',
  'kubectl', 'layouts', 'limits', 'lists', 'looser', 'read_back', 'reading',
  'packages', 'replay', 'strip', 'used_fields']
foreach name : suites
  test(name,
    executable('test-' + name, 'test_@0@.c'.format(name),
      c_args: test_args,
      link_with: support,
      dependencies: [core_dep, check_dep],
      build_by_default: false),
    depends: packs,
    timeout: 300)
endforeach

# ThreadSanitizer goes with no other sanitizer, so the pool is built once more for it.
if not meson.can_run_host_binaries()
  subdir_done()
endif
tsan = ['-fsanitize=thread']
tsan_probe = cc.run('int main(void) { return 0; }', args: tsan, name: 'ThreadSanitizer')
if tsan_probe.compiled() and tsan_probe.returncode() == 0
  test('pool-races',
    executable('test-pool-races', 'test_pool.c', 'support/suite.c',
      files('../base/arena.c', '../base/pool.c', '../base/stack.c'),
      c_args: tsan,
      link_args: tsan,
      override_options: ['b_sanitize=none'],
      dependencies: [core_dep.partial_dependency(includes: true), check_dep, dependency('threads')],
      build_by_default: false),
    env: ['TSAN_OPTIONS=halt_on_error=1'],
    timeout: 300)
endif
