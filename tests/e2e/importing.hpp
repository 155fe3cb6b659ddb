#pragma once

#include "shared/net/protocol.hpp"
#include "tests/support/process.hpp"

namespace skerry::test {

/// The messages of each connection in a capture. They are sorted, since the order of two channels' messages
/// within one frame is not kept.
std::vector<std::vector<Bytes>> messages_in(const std::filesystem::path& capture);

/// Runs `skerry-lab import` on these two texts, to make or replace `out.skcap` in the folder.
Finished import_from(const TempDir& dir, const std::string& packets, const std::string& keys,
                     const std::vector<std::string>& more = {});

} // namespace skerry::test
