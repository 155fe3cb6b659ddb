#pragma once

#include "server/packets/choice.hpp"
#include "shared/core/output_file.hpp"

namespace skerry::packets {

struct Imported {
    Client client;
    std::size_t messages = 0;
    std::vector<std::string> shortcomings;
};

/// Writes the client capture of the client that `wanted` chooses. An error about the packets begins with
/// "cannot import", and then `output` has not been touched.
Result<Imported> import_client(const PacketFile& file, const KeyRing& keys, std::string_view wanted,
                               const std::filesystem::path& output, const core::OutputRules& rules = {});

} // namespace skerry::packets
