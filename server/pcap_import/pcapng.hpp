#pragma once

#include "server/pcap_import/packet_file.hpp"
#include "shared/core/errors.hpp"

#include <cstdio>

namespace skerry::pcap_import {

/// Reads the frames of a pcapng file. libpcap can do so only if all the file's interfaces have the same link
/// type and snap length, which those of `dumpcap -i lo -i any` do not.
class PcapngReader {
public:
    /// Every pcapng file begins with this byte, in either byte order.
    static constexpr int first_byte = 0x0a;

    struct Frame {
        std::uint16_t link_type = 0;
        Timestamp time;
        ByteView bytes; ///< Valid until the next call of `next`.
    };

    explicit PcapngReader(std::FILE* stream) : stream_(stream) {}

    /// Returns the next frame, or nothing at the end of the file. The file's contents are not trusted.
    Result<std::optional<Frame>> next();

    /// Whether the file began with a valid section header.
    bool recognised() const { return recognised_; }
    /// Counts the interfaces declared so far in the current section.
    std::size_t interface_count() const { return interfaces_.size(); }

private:
    struct Interface {
        std::uint16_t link_type = 0;
        long double units_per_second = 1e6;
        std::int64_t offset_seconds = 0;
    };

    /// Reads a block into `block_` and returns its type, or nothing at the end of the file.
    Result<std::optional<std::uint32_t>> read_block();
    Result<Done> read_bytes(std::size_t count);
    Result<Done> add_interface();
    Result<std::optional<Frame>> frame_in_block(std::uint32_t type);
    /// Reads a number from `block_` in the section's byte order. Bytes past the block's end count as zeros.
    std::uint64_t number_at(std::size_t at, std::size_t size) const;

    std::FILE* stream_;
    Bytes block_;
    bool recognised_ = false;
    bool big_endian_ = false;
    std::vector<Interface> interfaces_;
    Timestamp last_time_;
};

} // namespace skerry::pcap_import
