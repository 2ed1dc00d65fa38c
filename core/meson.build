core_sources = []
subdir('base')
subdir('regexp')
subdir('files')
subdir('manifest')
subdir('schema')
subdir('cel')
subdir('cel/runtime')
subdir('object')
subdir('crd')
subdir('loosen')
subdir('usage')
subdir('cost')
subdir('package')
subdir('invocation')
subdir('lint')
subdir('rewrite')
subdir('compare')
subdir('diff')
subdir('config')
subdir('engine')
subdir('engine/inputs')
subdir('engine/pass')
subdir('engine/objects')
subdir('engine/fit')
subdir('engine/advice')
subdir('engine/commands')
subdir('report')
subdir('cli')

core_includes = include_directories('.')
libraries = [
  plugin_dep,
  dependency('yaml-0.1'),
  dependency('libfyaml'),
  dependency('libpcre2-8'),
  dependency('libarchive'),
  dependency('zlib'),
  dependency('iconv'),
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
    '-DCT_PACKS=' + ' '.join(pack_list),
    '-DCT_PACKS_INSTALLED="@0@"'.format(packs_from_program + pack_dir),
  ],
  gnu_symbol_visibility: 'hidden', # or the compiler may inline no function that has a header
  include_directories: core_includes,
  link_with: get_option('link_packs') ? packs : [],
  dependencies: libraries)
core_dep = declare_dependency(link_with: core, include_directories: core_includes,
  dependencies: libraries)

crdtrim = executable('crdtrim', cli_sources,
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
