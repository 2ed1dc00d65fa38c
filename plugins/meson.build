plugin_dep = declare_dependency(include_directories: include_directories('include'))
install_headers('include/crdtrim/plugin.h', subdir: 'crdtrim')

# The file finds the prefix from its own place, so that the prefix can move. (The pkgconfig module
# learns that only in meson 0.63.)
pkgconfig_dir = get_option('datadir') / 'pkgconfig'
pkgconfig_prefix = '${pcfiledir}'
foreach segment : pkgconfig_dir.split('/')
  pkgconfig_prefix = pkgconfig_prefix / '..'
endforeach
configure_file(
  input: 'crdtrim.pc.in',
  output: 'crdtrim.pc',
  configuration: {
    'prefix': pkgconfig_dir.startswith('/') ? get_option('prefix') : pkgconfig_prefix,
    'includedir': '${prefix}' / get_option('includedir'),
    'version': meson.project_version(),
  },
  install_dir: pkgconfig_dir)
