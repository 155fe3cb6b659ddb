#include "server/host/small_file.hpp"

#include "server/content/document/parse.hpp"

#include <array>
#include <fstream>

namespace skerry::host {

std::string read_up_to(std::istream& stream, std::size_t limit) {
    std::string bytes;
    std::array<char, 4096> chunk{};
    while (stream && bytes.size() <= limit) {
        stream.read(chunk.data(), chunk.size());
        bytes.append(chunk.data(), stream.gcount());
    }
    return bytes;
}

std::optional<std::string> read_small_file(const std::filesystem::path& file, std::size_t limit) {
    std::ifstream stream(file, std::ios::binary);
    std::string bytes = read_up_to(stream, limit);
    return stream.is_open() && !stream.bad() ? std::optional(std::move(bytes)) : std::nullopt;
}

std::optional<std::string> read_small_file(const std::filesystem::path& file) {
    return read_small_file(file, content::max_file_bytes);
}

} // namespace skerry::host
