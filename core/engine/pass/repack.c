#include "engine/pass/repack.h"

#include "engine/pass/output.h"

typedef struct packer {
    const ct_archives *archives;
    const ct_table *rewritten;
    ct_arena arena;
    bool failed;
} packer;

/* The writer is trusted no more than the splicer is. */
static bool reads_back(ct_str bytes, ct_tar_members intended) {
    ct_arena arena = {0};
    ct_tar_members read = {0};
    bool same =
        !ct_tar_read(&arena, bytes, NULL, &(ct_tar_usage){0}, &read) && read.len == intended.len;
    for (size_t i = 0; same && i < read.len; i++)
        same = strcmp(read.at[i].name, intended.at[i].name) == 0 &&
               read.at[i].type == intended.at[i].type &&
               ct_str_equal(read.at[i].bytes, intended.at[i].bytes);
    ct_arena_free(&arena);
    return same;
}

/* Gives the archive's own bytes if nothing in it has changed. */
static ct_str pack(packer *p, const ct_archive *archive) {
    ct_tar_members members = {0};
    bool changed = false;
    for (size_t i = 0; i < archive->members.len; i++) {
        ct_tar_member member = archive->members.at[i];
        ct_str real = ct_str_of(ct_path_join(&p->arena, archive->top.real, member.name));
        const ct_str *text = ct_table_get(p->rewritten, real);
        const ct_archive *inner = ct_table_get(&p->archives->by_path, real);
        if (text)
            member.bytes = *text;
        else if (inner && inner->kind == CT_ARCHIVE_CHART && !inner->error)
            member.bytes = pack(p, inner);
        changed |= member.bytes.ptr != archive->members.at[i].bytes.ptr;
        if (member.bytes.ptr)
            CT_PUSH(&p->arena, members, member);
    }
    if (!changed)
        return archive->bytes;
    ct_buf bytes = {0};
    p->failed |= !ct_tar_write(&bytes, members) || !reads_back(ct_buf_str(&bytes), members);
    return ct_buf_finish(&bytes, &p->arena);
}

/* What was planned for the container's files did not happen. */
static void take_back_edits(const ct_pass *pass, ct_pass_result *done, ct_arena *arena,
                            const ct_input *container) {
    CT_FILTER(done->changed, i, !ct_path_below(done->changed.at[i], container->path));
    for (size_t i = 0; i < pass->inputs->files.len; i++)
        if (pass->inputs->files.at[i].packing.container == container)
            *ct_table_put(&done->rewritten, arena, ct_str_of(pass->inputs->files.at[i].real)) =
                NULL;
    for (size_t i = 0; i < done->docs.crds.len; i++) {
        ct_crd_result *crd = done->docs.crds.at[i];
        if (ct_path_below(crd->crd.place.file, container->path))
            crd->after = (ct_crd_outcome){.cost = crd->cost, .kept_for = crd->after.kept_for};
    }
}

void ct_repack(const ct_pass *pass, ct_pass_result *done, ct_arena *arena) {
    for (size_t i = 0; ct_output_writes_files(pass->output) && i < pass->inputs->containers.len;
         i++) {
        const ct_input *container = pass->inputs->containers.at[i];
        packer p = {.archives = pass->inputs->archives, .rewritten = &done->rewritten};
        ct_str bytes = pack(&p, container->packing.content);
        ct_problem problem = {0};
        if (p.failed)
            problem = (ct_problem){{.file = container->path},
                                   "cannot pack it anew; it is left as it was"};
        else if (bytes.ptr != container->packing.content->bytes.ptr ||
                 pass->output->destination == CT_TO_FOLDER)
            problem = ct_output_write_container(pass->output, arena, container, bytes);
        ct_arena_free(&p.arena);
        if (!problem.message)
            continue;
        CT_PUSH(arena, done->docs.problems, problem);
        take_back_edits(pass, done, arena, container);
    }
}
