#include "server/pcap_import/packet_file.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <string_view>
#include <system_error>

namespace skerry::pcap_import {
namespace {

constexpr std::string_view gzip_magic = "\x1f\x8b";
constexpr auto other_compressions =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"\x28\xb5\x2f\xfd", "zstd"},
                                                                  {"\x04\x22\x4d\x18", "lz4"},
                                                                  {"\xfd\x37zX", "xz"},
                                                                  {"BZh", "bzip2"},
                                                                  {"PK\x03\x04", "zip"}});

/// Decompresses a gzip stream. zlib's own gzopen is no use here, because the packets may be in memory.
class Gunzip {
public:
    explicit Gunzip(platform::CStream stored) : stored_(std::move(stored)) {
        constexpr int gzip_only = 16;
        const int status = inflateInit2(&zlib_, MAX_WBITS + gzip_only);
        SKERRY_ASSERT(status == Z_OK);
    }
    ~Gunzip() { inflateEnd(&zlib_); }
    Gunzip(const Gunzip&) = delete;
    Gunzip& operator=(const Gunzip&) = delete;

    /// Returns how many bytes it has read: 0 at the end, or -1 with errno set to EBADMSG at damage.
    std::ptrdiff_t read(std::span<char> into) {
        const auto wanted = static_cast<uInt>(std::min(into.size(), input_.size()));
        zlib_.next_out = reinterpret_cast<Bytef*>(into.data());
        zlib_.avail_out = wanted;
        while (zlib_.avail_out == wanted && (status_ == Z_OK || status_ == Z_STREAM_END)) {
            if (zlib_.avail_in == 0) {
                zlib_.next_in = input_.data();
                zlib_.avail_in =
                    static_cast<uInt>(std::fread(input_.data(), 1, input_.size(), stored_.get()));
            }
            if (status_ == Z_STREAM_END) {
                if (zlib_.avail_in == 0) {
                    return 0;
                }
                // Gzipped files may be joined end to end.
                inflateReset(&zlib_);
            }
            status_ = inflate(&zlib_, Z_NO_FLUSH);
        }
        if (zlib_.avail_out == wanted) {
            errno = EBADMSG;
            return -1;
        }
        return wanted - zlib_.avail_out;
    }

private:
    platform::CStream stored_;
    z_stream zlib_{};
    int status_ = Z_OK;
    std::array<Bytef, 16384> input_{};
};

platform::CStream gunzipped(platform::CStream stored) {
    return platform::function_stream(
        std::bind_front(&Gunzip::read, std::make_shared<Gunzip>(std::move(stored))));
}

} // namespace

Result<platform::CStream> unpacked(platform::CStream stored) {
    std::array<char, 4> first{};
    const std::string_view magic(first.data(), std::fread(first.data(), 1, first.size(), stored.get()));
    if (std::ferror(stored.get()) != 0 || std::fseek(stored.get(), 0, SEEK_SET) != 0) {
        return Error{"it cannot be read: " + std::generic_category().message(errno)};
    }
    for (const auto& [its_magic, name] : other_compressions) {
        if (magic.starts_with(its_magic)) {
            return Error{"it is compressed with " + std::string(name) +
                         ", and only gzip can be read. Unpack it first"};
        }
    }
    return magic.starts_with(gzip_magic) ? gunzipped(std::move(stored)) : std::move(stored);
}

} // namespace skerry::pcap_import
