/* The C++ that follows a source's own, and calls it. */
#pragma once

#include "harness/language/c/stub.h"

c_stub_writer cpp_stub_write_call;
