#pragma once

#include "server/host/access/access_list.hpp"
#include "server/host/storage/state_dir.hpp"

#include <array>

namespace skerry::host {

/// Reads and writes the state directory's `admissions`, `secret` and `server-key` files. The caller must have
/// locked the directory, and every call here may wait for the disk.
class AccessFiles {
public:
    /// Reads the files, and makes up a secret and a key if there are none. A damaged file is left untouched.
    static Result<AccessFiles> open(const std::filesystem::path& state_dir);

    /// Returns what the files hold, or will hold once they are written.
    const Access& wanted() const { return wanted_; }
    /// Returns the secret that is on the disk.
    const net::Secret& stored_secret() const { return stored_secret_; }

    void want(Access access) { wanted_ = std::move(access); }
    /// Reacts to whatever another program has done to the files. Returns whether it has adopted any of them.
    bool follow_files();
    /// Writes each file that is out of date.
    Result<Done> write();

private:
    /// The state in which one of the files was last seen.
    struct Seen {
        FileStamp stamp;
        std::string text; ///< Its contents, as this server would write them.
    };

    explicit AccessFiles(std::filesystem::path state_dir) : state_dir_(std::move(state_dir)) {}

    bool follow_file(std::size_t index);

    std::filesystem::path state_dir_;
    Access wanted_;
    net::Secret stored_secret_;
    std::array<Seen, 3> seen_;
};

} // namespace skerry::host
