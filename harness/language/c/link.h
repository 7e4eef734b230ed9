/* Reading libc takes the linker longer than all the rest of its work. So an object is first linked
 * without it, and may then use only names that every glibc has, in one version. The spawner's libc
 * supplies those when the library is loaded. */
#pragma once

#include "harness/language/c/compiler.h"

/* Makes the object in `product` a library. Unless that works without a word from the linker, the
 * product is left unbuilt, and a build in one step has to say why. */
enum tool_result c_link_quickly(const struct c_compiler *compiler, struct sandbox *tools,
                                struct product *product, struct error *error);
