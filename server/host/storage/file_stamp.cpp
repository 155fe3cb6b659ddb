#include "server/host/storage/file_stamp.hpp"

#include <fmt/chrono.h>
#include <sys/stat.h>

#include <ctime>
#include <thread>
#include <utility>

namespace skerry::host {
namespace {

constexpr std::chrono::milliseconds settling_pause{300};
constexpr int most_settling_pauses = 20;

FileStamp stamp_from(const struct stat& status) {
    return {status.st_dev, status.st_ino, status.st_size,
            status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

} // namespace

FileStamp FileStamp::of(const std::filesystem::path& file) {
    struct stat status{};
    return stat(file.c_str(), &status) == 0 ? stamp_from(status) : FileStamp{};
}

FileStamp FileStamp::of(int descriptor) {
    struct stat status{};
    return fstat(descriptor, &status) == 0 ? stamp_from(status) : FileStamp{};
}

std::int64_t FileStamp::touched_ns(const std::filesystem::path& file) {
    struct stat status{};
    return stat(file.c_str(), &status) == 0 ? status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec
                                            : 0;
}

FileStamp FileStamp::once_settled(const std::filesystem::path& file) {
    FileStamp stamp = of(file);
    for (int pauses = 0; pauses < most_settling_pauses; ++pauses) {
        std::this_thread::sleep_for(settling_pause);
        if (const FileStamp before = std::exchange(stamp, of(file)); stamp == before) {
            break;
        }
    }
    return stamp;
}

std::filesystem::path unused_dated_name(const std::filesystem::path& prefix, std::string_view suffix) {
    const std::string dated =
        fmt::format("{}-{:%Y%m%d-%H%M%S}", prefix.string(), fmt::gmtime(std::time(nullptr)));
    std::filesystem::path name = dated + std::string(suffix);
    for (int number = 2; FileStamp::of(name).exists(); ++number) {
        name = fmt::format("{}-{}{}", dated, number, suffix);
    }
    return name;
}

std::filesystem::path set_aside(const std::filesystem::path& file) {
    std::filesystem::path name = unused_dated_name(file.string() + ".set-aside", "");
    std::error_code error;
    std::filesystem::rename(file, name, error);
    if (error) {
        name.clear();
    }
    return name;
}

} // namespace skerry::host
