#pragma once

#include "server/packets/datagram.hpp"
#include "shared/core/result.hpp"

#include <cstdio>

// libpcap reads a pcapng file only if all its interfaces have one link type and one snap length, which those
// of `dumpcap -i lo -i any` do not. So the few blocks that matter are read here.

namespace skerry::packets {

class PcapngReader {
public:
    /// What such a file begins with, in either byte order.
    static constexpr int first_byte = 0x0a;

    struct Frame {
        std::uint16_t link_type = 0;
        Moment moment;
        ByteView bytes; ///< They last until the next call.
    };

    explicit PcapngReader(std::FILE* stream) : stream_(stream) {}

    /// The next frame in the file's order, or nothing at its end. The bytes may be anything.
    Result<std::optional<Frame>> next();

    /// Whether it has begun as a pcapng file does.
    bool recognised() const { return recognised_; }
    /// So far, in this section of the file.
    std::size_t interface_count() const { return interfaces_.size(); }

private:
    struct Interface {
        std::uint16_t link_type = 0;
        long double units_per_second = 1e6;
        std::int64_t offset_seconds = 0;
    };

    /// Gives its type, or nothing at the file's end.
    Result<std::optional<std::uint32_t>> read_block();
    Result<Done> read_bytes(std::size_t count);
    Result<Done> add_interface();
    Result<std::optional<Frame>> frame_in_block(std::uint32_t type);
    /// In the section's byte order. Bytes past the block's end count as zeros.
    std::uint64_t number_at(std::size_t at, std::size_t size) const;

    std::FILE* stream_;
    Bytes block_;
    bool recognised_ = false;
    bool big_endian_ = false;
    std::vector<Interface> interfaces_;
    Moment last_moment_;
};

} // namespace skerry::packets
