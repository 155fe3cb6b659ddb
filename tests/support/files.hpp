#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace skerry::test {

std::filesystem::path source_dir();
/// The path of one of this build's programs.
std::filesystem::path program(std::string_view name);

std::string read_file(const std::filesystem::path& path);
/// Makes the file's folders too.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// A new empty folder, removed with all that is in it at the end of its scope.
class TempDir {
public:
    TempDir();
    ~TempDir();
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

} // namespace skerry::test
