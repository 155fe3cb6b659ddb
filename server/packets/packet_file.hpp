#pragma once

#include "server/packets/datagram.hpp"
#include "shared/core/result.hpp"

#include <filesystem>
#include <functional>
#include <string>
#include <variant>

namespace skerry::packets {

/// A pcap or pcapng file, gzipped or not, on disk or in memory. Its bytes may be anything.
using PacketFile = std::variant<std::filesystem::path, ByteView>;

struct Reading {
    std::size_t frames = 0;
    std::string damage; ///< Why the file could not be read to its end; empty if it could.
};

/// Visits each UDP datagram in the order of its capture. The moments never go backwards.
Result<Reading> read_datagrams(const PacketFile& file,
                               const std::function<void(Moment, const Datagram&)>& visit);

} // namespace skerry::packets
