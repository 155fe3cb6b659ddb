#pragma once

#include "server/pcap_import/traffic.hpp"
#include "shared/platform/output_file.hpp"

namespace skerry::pcap_import {

/// One player found in the packets. A player who reconnected has several connections.
struct Client {
    std::string name;
    std::vector<std::size_t> connections; ///< Indexes into Traffic::connections, in order.
};

/// The result of an import. Each of `warnings` is a sentence about something that the file lacks.
struct Imported {
    Client client;
    std::size_t messages = 0;
    std::vector<std::string> warnings;
};

/// Writes a client capture of what one player received. `wanted` is the player's name or number from 1, and
/// may be empty if only one can be read. An error about the packets begins with "cannot import", and leaves
/// `output` untouched.
Result<Imported> import_client(const PacketFile& file, const KeyRing& keys, std::string_view wanted,
                               const std::filesystem::path& output, const platform::OutputRules& rules = {});

} // namespace skerry::pcap_import
