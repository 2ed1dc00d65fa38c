#include "engine/inputs/input.h"

ct_package ct_input_package_measure(const ct_input_package *package, const ct_table *rewritten) {
    if (ct_package_texts_equal(package->files, rewritten, NULL))
        return package->before;
    if (ct_package_texts_equal(package->files, rewritten, &package->fitted.rewritten))
        return package->fitted.size;
    ct_package size;
    ct_package_measure(package->files, rewritten, &size);
    return size;
}

bool ct_input_open(const ct_input *input, ct_source *source) {
    if (input->verbatim && !input->text)
        return ct_source_open_raw(source, input->path);
    if (!input->text)
        return ct_source_open(source, input->path, input->roles.is_template);
    bool opened = true;
    if (input->verbatim)
        *source = (ct_source){.file = ct_file_borrow(*input->text)};
    else
        opened = ct_source_open_borrowed(source, *input->text, input->roles.is_template);
    source->file.stat.st_mode =
        S_IRUSR | (input->packing.member ? input->packing.member->member->mode : 0);
    return opened;
}

ct_extent ct_input_extent(const ct_input *input, const ct_object *object) {
    if (input->roles.is_patch)
        return ct_crd_extent_of_patch(object);
    return ct_crd_extent(object,
                         input->roles.is_resource || input->roles.built_by ? "" : input->path);
}

bool ct_input_lies_in(const ct_input *input, const ct_input_package *package) {
    for (size_t i = 0; i < input->roles.packages.len; i++)
        if (input->roles.packages.at[i] == package)
            return true;
    return false;
}

const char *ct_input_needs_output(const ct_input *input) {
    return (input->packing.container ? input->packing.container : input)->packing.member ? "slim"
                                                                                         : NULL;
}

bool ct_input_is_left_alone(const ct_input *input) {
    for (size_t i = 0; i < input->roles.packages.len; i++)
        if (input->roles.packages.at[i]->left_alone)
            return true;
    return false;
}

bool ct_input_lies_below(const ct_input *input, const char *folder) {
    return strcmp(folder, ".") == 0 || ct_path_below(input->route.path, folder) ||
           ct_path_below(input->path, folder);
}
