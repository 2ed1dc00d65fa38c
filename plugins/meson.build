plugin_dep = declare_dependency(include_directories: include_directories('include'))
install_headers('include/crdtrim/plugin.h', subdir: 'crdtrim')
