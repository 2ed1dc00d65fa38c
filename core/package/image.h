/* Private to this folder: finds package.yaml in a Crossplane package. That is an image, either as
 * `docker save` and `crossplane xpkg build` write it or as an OCI layout. */
#ifndef CT_PACKAGE_IMAGE_H
#define CT_PACKAGE_IMAGE_H

#include "files/archives.h"

/* Whether a tar's members are those of an image. */
bool ct_image_is(ct_tar_members members);
/* Replaces the archive's members with package.yaml, or sets its error. With `folder`, the image's
 * files are in that and not among the members. Gives whether package.yaml points into one of the
 * old members, as it does if its layer is not compressed. */
bool ct_image_open(ct_archives *archives, ct_archive *archive, const char *folder);

#endif
