/* Linking a selection: as a library, which starts sooner, or as an executable if it could tell. */
#pragma once

#include "harness/language/c/selection.h"

/* The product has the linker's messages. If it is built, so is the artifact. */
bool c_link(const struct c_selection *selection, struct product *product,
            struct artifact *artifact);
