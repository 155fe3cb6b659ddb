#pragma once

#include "server/host/storage/save.hpp"
#include "server/host/storage/state_dir.hpp"

namespace skerry::host {

/// Manages a world's `backups/` folder. Every file in it is a whole save for `admin restore`.
class Backups {
public:
    static constexpr std::size_t daily_count = 7;

    explicit Backups(const std::filesystem::path& folder) : dir_(folder / "backups") {}

    /// Keeps a save that is about to be replaced, as `OCCASION-DATE-TIME.db`. These are never pruned.
    Result<std::filesystem::path> keep(const Save& save, std::string_view occasion) const;
    /// Makes `latest.db` a copy of the save, and makes the day's backup if the world has changed since the
    /// last. It writes nothing that is there already.
    Result<Done> update(const Save& save);
    /// Removes `latest.db` to free its room on the disk, until the next `update`.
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
    std::optional<Latest> latest_; ///< It saves an idle server from reading `latest.db` to see what is in it.
    std::string day_;              ///< The name of the last daily backup that was made or found unnecessary.
};

} // namespace skerry::host
