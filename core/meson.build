subdir('cost')
subdir('report')

core_sources = package_sources + report_sources + files(
  'base/arena.c',
  'base/buf.c',
  'base/bytes.c',
  'base/file.c',
  'base/file_write.c',
  'base/path.c',
  'base/pattern.c',
  'base/pool.c',
  'base/str.c',
  'base/table.c',
  'base/words.c',
  'manifest/anchors.c',
  'manifest/decode.c',
  'manifest/emit.c',
  'manifest/events.c',
  'manifest/json.c',
  'manifest/node.c',
  'manifest/objects.c',
  'manifest/read.c',
  'manifest/scanner.c',
  'manifest/source.c',
  'manifest/space.c',
  'manifest/survey.c',
  'manifest/template.c',
  'manifest/tree.c',
  'manifest/typing.c',
  'crd/collapse.c',
  'crd/field.c',
  'crd/keyword.c',
  'crd/model.c',
  'crd/no_op.c',
  'crd/usage.c',
  'crd/usage_text.c',
  'crd/version_order.c',
  'cost/apply.c',
  'cost/breakdown.c',
  'cost/cost.c',
  'cost/etcd.c',
  'cost/memory.c',
  'lint/baseline.c',
  'lint/config.c',
  'lint/custom.c',
  'lint/edit.c',
  'lint/finding.c',
  'lint/host.c',
  'lint/inspect.c',
  'lint/loader.c',
  'lint/own_yaml.c',
  'lint/own_yaml_write.c',
  'lint/registry.c',
  'rewrite/actions.c',
  'rewrite/compare.c',
  'rewrite/cuts.c',
  'rewrite/diff.c',
  'rewrite/docs.c',
  'rewrite/fit.c',
  'rewrite/marks.c',
  'rewrite/plan.c',
  'rewrite/rank.c',
  'rewrite/rewrite.c',
  'rewrite/safety.c',
  'rewrite/sentences.c',
  'rewrite/splice.c',
  'rewrite/splice_value.c',
)

core_includes = include_directories('.')
libraries = [
  plugin_dep,
  dependency('yaml-0.1'),
  dependency('libfyaml'),
  dependency('libpcre2-8'),
  dependency('zlib'),
  dependency('threads'),
  cc.find_library('dl', required: false),
  cc.find_library('m', required: false),
]

# Where an installed program finds its packs, wherever the prefix has been moved to.
packs_from_program = ''
foreach part : get_option('bindir').split('/')
  packs_from_program += '../'
endforeach

core = static_library('crdtrim-core', core_sources,
  c_args: [
    '-DCT_PACKS="@0@"'.format(' '.join(pack_names)),
    '-DCT_PACKS_INSTALLED="@0@"'.format(packs_from_program + pack_dir),
  ],
  gnu_symbol_visibility: 'hidden', # or the compiler may inline no function that has a header
  include_directories: core_includes,
  dependencies: libraries)
core_dep = declare_dependency(link_with: core, include_directories: core_includes,
  dependencies: libraries)

crdtrim = executable('crdtrim',
  'cli/args.c',
  'cli/check.c',
  'cli/completion.c',
  'cli/doc.c',
  'cli/evidence.c',
  'cli/fit.c',
  'cli/fit_package.c',
  'cli/flags.c',
  'cli/help.c',
  'cli/inputs.c',
  'cli/main.c',
  'cli/output.c',
  'cli/output_join.c',
  'cli/packages.c',
  'cli/pass.c',
  'cli/piece.c',
  'cli/progress.c',
  'cli/report_out.c',
  'cli/rules.c',
  'cli/select.c',
  'cli/select_lists.c',
  'cli/select_warnings.c',
  'cli/session.c',
  'cli/size.c',
  'cli/strip.c',
  'cli/verify.c',
  'cli/wrap.c',
  c_args: '-DCT_VERSION="@0@"'.format(meson.project_version()),
  dependencies: core_dep,
  install: true)

if meson.can_run_host_binaries()
  foreach page : [
    ['crdtrim.1', ['help', '--man'], get_option('mandir') / 'man1'],
    ['crdtrim.bash', ['completion', 'bash'], get_option('datadir') / 'bash-completion/completions'],
    ['_crdtrim', ['completion', 'zsh'], get_option('datadir') / 'zsh/site-functions'],
    ['crdtrim.fish', ['completion', 'fish'], get_option('datadir') / 'fish/vendor_completions.d'],
  ]
    custom_target(page[0], output: page[0], command: [crdtrim] + page[1], capture: true,
      install: true, install_dir: page[2])
  endforeach
endif

subdir('tests')
