#include "tests/support/files.hpp"

#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

namespace skerry::test {

std::filesystem::path source_dir() {
    return SKERRY_SOURCE_DIR;
}

std::filesystem::path program(std::string_view name) {
    return std::filesystem::path(SKERRY_BIN_DIR) / name;
}

std::string read_file(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot read " + path.string());
    }
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
    std::filesystem::create_directories(path.parent_path());
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) {
        throw std::runtime_error("cannot write " + path.string());
    }
}

TempDir::TempDir() {
    std::random_device entropy;
    do {
        path_ = std::filesystem::temp_directory_path() / ("skerry-" + std::to_string(entropy() % 1'000'000));
    } while (!std::filesystem::create_directory(path_));
    std::filesystem::permissions(path_, std::filesystem::perms::owner_all);
}

TempDir::~TempDir() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

} // namespace skerry::test
