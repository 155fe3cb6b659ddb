#include "server/content/read/tiled/gids.hpp"

#include "shared/core/bytes.hpp"

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

namespace skerry::content::tiled {
namespace {

constexpr std::size_t gid_bytes = 4;

std::optional<Bytes> from_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Bytes bytes;
    std::uint32_t pending = 0;
    std::uint32_t pending_bits = 0;
    for (const char c : text.substr(0, text.find_last_not_of('=') + 1)) {
        const std::size_t digit = digits.find(c);
        if (digit == std::string_view::npos) {
            return std::nullopt;
        }
        pending = (pending << 6U) | static_cast<std::uint32_t>(digit);
        pending_bits += 6;
        if (pending_bits >= 8) {
            pending_bits -= 8;
            bytes.push_back(static_cast<std::uint8_t>(pending >> pending_bits));
        }
    }
    return bytes;
}

/// Whether the zlib or gzip stream is sound, and exactly fills `plain`.
bool inflate_exactly(Bytes& packed, Bytes& plain) {
    constexpr int either_header = 32;
    z_stream stream{};
    const int status = inflateInit2(&stream, MAX_WBITS + either_header);
    SKERRY_ASSERT(status == Z_OK);
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = plain.data();
    stream.avail_out = static_cast<uInt>(plain.size());
    const bool exact = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return exact;
}

Result<Bytes> unpacked(Bytes packed, std::string_view compression, std::size_t count) {
    Bytes plain(count * gid_bytes);
    bool exact = false;
    if (compression.empty()) {
        exact = packed.size() == plain.size();
        plain = std::move(packed);
    } else if (compression == "zlib" || compression == "gzip") {
        exact = inflate_exactly(packed, plain);
    } else if (compression == "zstd") {
        exact = ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size()) == plain.size();
    } else {
        return Error{fmt::format("its compression, \"{}\", is not one of zlib, gzip and zstd; in Map > Map "
                                 "Properties choose another Tile Layer Format",
                                 excerpt(compression))};
    }
    if (!exact) {
        return Error{fmt::format("its data is damaged: it does not unpack to its {} tiles", count)};
    }
    return plain;
}

Result<std::vector<std::uint32_t>> listed_gids(const Value& data, std::size_t count) {
    if (data.items.size() != count) {
        return Error{fmt::format("its data is damaged: it has {} tiles, not {}", data.items.size(), count)};
    }
    std::vector<std::uint32_t> gids;
    gids.reserve(count);
    for (const Value& item : data.items) {
        const std::optional<std::uint32_t> gid = gid_in(item);
        if (!gid) {
            return Error{fmt::format("its data is damaged: \"{}\" is no tile", excerpt(item.text))};
        }
        gids.push_back(*gid);
    }
    return gids;
}

} // namespace

Result<std::vector<std::uint32_t>> read_gids(const Value& data, std::string_view compression,
                                             std::size_t count) {
    if (data.kind == ValueKind::list) {
        return listed_gids(data, count);
    }
    std::optional<Bytes> packed = data.kind == ValueKind::text ? from_base64(data.text) : std::nullopt;
    if (!packed) {
        return Error{"its data is damaged: it is neither a list of numbers nor base64"};
    }
    const Result<Bytes> plain = unpacked(std::move(*packed), compression, count);
    if (!plain) {
        return plain.error();
    }
    std::vector<std::uint32_t> gids(count);
    const ByteView bytes = *plain;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        gids[i / gid_bytes] |= std::uint32_t{bytes[i]} << (8 * (i % gid_bytes));
    }
    return gids;
}

} // namespace skerry::content::tiled
