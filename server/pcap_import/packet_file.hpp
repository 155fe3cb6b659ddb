#pragma once

#include "shared/core/errors.hpp"
#include "shared/net/address.hpp"
#include "shared/net/protocol.hpp"
#include "shared/platform/files.hpp"

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <variant>

namespace skerry::pcap_import {

/// A time by the clock of the machine that captured the packets.
using Timestamp = std::chrono::sys_time<std::chrono::microseconds>;

/// A UDP datagram found in a packet file.
struct Datagram {
    net::Address from;
    net::Address to;
    ByteView payload;
    bool cut = false; ///< The capture's snap length cut off the end of the payload.
};

/// A pcap or pcapng file, gzipped or not, on disk or in memory. Its contents are not trusted.
using PacketFile = std::variant<std::filesystem::path, ByteView>;

struct ReadSummary {
    std::size_t frames = 0;
    std::string damage; ///< Why the file could not be read to its end; empty if it could.
};

/// Visits each UDP datagram in the order in which it was captured. The timestamps never go backwards.
Result<ReadSummary> read_datagrams(const PacketFile& file,
                                   const std::function<void(Timestamp, const Datagram&)>& visit);

/// Wraps a seekable stream so that it is decompressed as it is read, if it is gzipped. Damage shows as a
/// failed read. Any other kind of compression is an error that names it.
Result<platform::CStream> unpacked(platform::CStream stored);

} // namespace skerry::pcap_import
