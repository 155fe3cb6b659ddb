#pragma once

#include "server/host/storage/file_stamp.hpp"
#include "server/host/storage/save.hpp"

#include <filesystem>

namespace skerry::host {

/// The state directory's `backups/`. Every file in it is a whole save, which `admin restore` takes.
class Backups {
public:
    static constexpr std::size_t daily_count = 7;

    explicit Backups(const std::filesystem::path& state_dir) : dir_(state_dir / "backups") {}

    /// Keeps a save that is about to be replaced, as `OCCASION-DATE-TIME.db`. These are never pruned.
    Result<std::filesystem::path> keep(const Save& save, std::string_view occasion) const;
    /// Makes `latest.db` a copy of the save, and makes the day's backup if the world has changed since the
    /// last. It writes nothing that is there already.
    Result<Done> keep_up(const Save& save);
    /// Frees its room on the disk, until the next `keep_up`.
    void drop_latest();

    std::filesystem::path latest_file() const { return dir_ / "latest.db"; }

private:
    struct Latest {
        FileStamp stamp;
        WorldProgress progress;
    };

    Result<Done> write(const std::filesystem::path& file, const Save& save) const;
    Result<Done> keep_daily(const Save& save);

    std::filesystem::path dir_;
    std::optional<Latest>
        latest_;      ///< What `latest.db` is known to hold, so that an idle server reads nothing.
    std::string day_; ///< The daily backup that has been seen to.
};

} // namespace skerry::host
