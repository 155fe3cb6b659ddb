#pragma once

#include "shared/replica/wire.hpp"

namespace skerry::replica {

/// Makes a page's items safe to compute with, whether they came plain or packed: what is out of range is the
/// reader's fault, and what this release does not know becomes something that it does. Indexes into the
/// catalogue are the receiver's part.
void check_items(Reader& reader, Page& page);

} // namespace skerry::replica
