#include "server/pcap_import/pcapng.hpp"

#include <algorithm>
#include <cmath>

// The layouts, with each field's size in bytes:
//
//   any block   type 4 | length 4 | body | length 4
//   section     byte-order magic 4 | major version 2 | ...
//   interface   link type 2 | spare 2 | snap length 4 | options, each: code 2 | size 2 | value, padded to 4
//   enhanced    interface 4 | time, high 4 | time, low 4 | captured size 4 | original size 4 | frame
//   obsolete    the same, but: interface 2 | drops 2
//   simple      original size 4 | frame

namespace skerry::pcap_import {
namespace {

constexpr std::uint32_t section_block = 0x0a0d0d0a;
constexpr std::uint32_t interface_block = 1;
constexpr std::uint32_t obsolete_packet_block = 2;
constexpr std::uint32_t simple_packet_block = 3;
constexpr std::uint32_t enhanced_packet_block = 6;

constexpr std::uint32_t byte_order_magic = 0x1a2b3c4d;
constexpr std::uint64_t resolution_option = 9;
constexpr std::uint64_t time_offset_option = 14;

constexpr std::size_t body_at = 8;
constexpr std::size_t trailer_bytes = 4;
constexpr std::size_t least_block_bytes = body_at + trailer_bytes;
constexpr std::size_t most_block_bytes = std::size_t{16} << 20U;
constexpr std::size_t most_interfaces = 65536;

} // namespace

std::uint64_t PcapngReader::number_at(std::size_t at, std::size_t size) const {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < size; ++i) {
        const std::size_t place = at + (big_endian_ ? i : size - 1 - i);
        number = number << 8U | (place < block_.size() ? block_[place] : 0U);
    }
    return number;
}

Result<Done> PcapngReader::read_bytes(std::size_t count) {
    const std::size_t had = block_.size();
    block_.resize(had + count);
    block_.resize(had + std::fread(block_.data() + had, 1, count, stream_));
    return block_.size() == had + count ? Result<Done>(Done{}) : Error{"it is cut off within a block"};
}

Result<std::optional<std::uint32_t>> PcapngReader::read_block() {
    block_.clear();
    if (const Result<Done> read = read_bytes(least_block_bytes); !read) {
        const bool ended = block_.empty() && std::ferror(stream_) == 0;
        return ended ? Result<std::optional<std::uint32_t>>(std::nullopt) : read.error();
    }
    const auto type = static_cast<std::uint32_t>(number_at(0, 4));
    if (type == section_block) {
        big_endian_ = block_[body_at] == byte_order_magic >> 24U;
        if (number_at(body_at, 4) != byte_order_magic) {
            return Error{"a section has no byte order"};
        }
        recognised_ = true;
        interfaces_.clear();
    } else if (!recognised_) {
        return Error{"it does not begin with a section"};
    }
    const std::size_t length = number_at(4, 4);
    if (length < least_block_bytes || length > most_block_bytes || length % 4 != 0) {
        return Error{"a block claims a length of " + std::to_string(length)};
    }
    if (const Result<Done> read = read_bytes(length - least_block_bytes); !read) {
        return read.error();
    }
    if (number_at(length - trailer_bytes, 4) != length) {
        return Error{"a block's two lengths differ"};
    }
    block_.resize(length - trailer_bytes);
    if (type == section_block && number_at(body_at + 4, 2) != 1) {
        return Error{"it is in a later version of pcapng than 1"};
    }
    return std::optional(type);
}

Result<Done> PcapngReader::add_interface() {
    if (interfaces_.size() == most_interfaces) {
        return Error{"it has too many interfaces"};
    }
    Interface& added = interfaces_.emplace_back();
    added.link_type = static_cast<std::uint16_t>(number_at(body_at, 2));
    for (std::size_t at = body_at + 8; at < block_.size(); at += 4 + (number_at(at + 2, 2) + 3) / 4 * 4) {
        if (const std::uint64_t code = number_at(at, 2); code == resolution_option) {
            // The highest bit says whether the rest is a power of two or of ten.
            const auto resolution = static_cast<int>(number_at(at + 4, 1));
            added.units_per_second = std::pow(resolution >= 0x80 ? 2.0L : 10.0L, resolution % 0x80);
        } else if (code == time_offset_option) {
            added.offset_seconds = static_cast<std::int64_t>(number_at(at + 4, 8));
        }
    }
    return Done{};
}

Result<std::optional<PcapngReader::Frame>> PcapngReader::frame_in_block(std::uint32_t type) {
    const bool simple = type == simple_packet_block;
    const std::size_t index = simple ? 0 : number_at(body_at, type == enhanced_packet_block ? 4 : 2);
    const std::size_t frame_at = body_at + (simple ? 4 : 20);
    if (index >= interfaces_.size()) {
        return Error{"a packet names an interface that the file has not described"};
    }
    const std::size_t room = block_.size() - std::min(block_.size(), frame_at);
    const std::size_t size =
        simple ? std::min<std::size_t>(number_at(body_at, 4), room) : number_at(body_at + 12, 4);
    if (frame_at + size > block_.size()) {
        return Error{"a packet is longer than its block"};
    }
    const Interface& source = interfaces_[index];
    if (!simple) {
        // A file can claim any time at all, so the time is clamped to what can be counted in microseconds.
        const auto units =
            static_cast<long double>(number_at(body_at + 4, 4) << 32U | number_at(body_at + 8, 4));
        const long double seconds =
            units / source.units_per_second + static_cast<long double>(source.offset_seconds);
        last_time_ = Timestamp{
            std::chrono::microseconds(std::llround(std::clamp<long double>(seconds, 0, UINT32_MAX) * 1e6L))};
    }
    return std::optional(Frame{source.link_type, last_time_, ByteView(block_).subspan(frame_at, size)});
}

Result<std::optional<PcapngReader::Frame>> PcapngReader::next() {
    auto block = read_block();
    for (; block && *block; block = read_block()) {
        const std::uint32_t type = **block;
        if (type == enhanced_packet_block || type == simple_packet_block || type == obsolete_packet_block) {
            return frame_in_block(type);
        }
        if (const Result<Done> added = type == interface_block ? add_interface() : Done{}; !added) {
            return added.error();
        }
    }
    return block ? Result<std::optional<Frame>>(std::nullopt) : block.error();
}

} // namespace skerry::pcap_import
