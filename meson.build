project('crdtrim', 'c',
  version: '0.3.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'])

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', '-Wshadow', language: 'c')
# On arm64, clang would fuse a multiplication with an addition, and round estimates differently.
add_project_arguments('-ffp-contract=off', language: 'c')
if get_option('portable')
  add_project_arguments('-DCT_PORTABLE', language: 'c')
endif

# The build folder and an install both have the packs at a fixed place from the program.
pack_dir = get_option('libdir') / 'crdtrim'

subdir('plugins')
subdir('rules')
subdir('core')
if not get_option('tests').disabled() and not get_option('link_packs')
  subdir('plugins/tests')
endif

install_subdir('ci/pipelines', install_dir: get_option('datadir') / 'crdtrim')
