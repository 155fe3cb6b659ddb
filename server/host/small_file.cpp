#include "server/host/small_file.hpp"

#include "server/content/document/parse.hpp"

#include <array>
#include <fstream>

namespace skerry::host {

std::optional<std::string> read_small_file(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    std::string bytes;
    std::array<char, 4096> chunk{};
    while (stream && bytes.size() <= content::max_file_bytes) {
        stream.read(chunk.data(), chunk.size());
        bytes.append(chunk.data(), stream.gcount());
    }
    return stream.is_open() && !stream.bad() ? std::optional(bytes) : std::nullopt;
}

} // namespace skerry::host
