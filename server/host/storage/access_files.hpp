#pragma once

#include "server/host/admission_book.hpp"
#include "server/host/storage/file_stamp.hpp"

#include <array>

namespace skerry::host {

/// The state directory's `admissions`, `secret` and `server-key`. The caller has locked it, and every call
/// here may wait for the disk.
class AccessFiles {
public:
    /// Makes the secret and the key if there are none. A damaged file is left untouched.
    static Result<AccessFiles> open(const std::filesystem::path& state_dir);
    /// Who has been admitted there, or nobody if that cannot be read.
    static std::vector<Admission> admitted_in(const std::filesystem::path& state_dir);

    /// What the files hold, or will once they are written.
    const Access& wanted() const { return wanted_; }
    /// The one on the disk.
    const net::Secret& stored_secret() const { return stored_secret_; }

    void want(Access access) { wanted_ = std::move(access); }
    /// Deals with whatever another program has done to the files. Gives whether it has taken any over.
    bool follow_files();
    /// Writes each file that lacks anything.
    Result<Done> write();

private:
    /// What one of the files was last seen to be.
    struct Seen {
        FileStamp stamp;
        std::string text; ///< As this server would write what it holds.
    };

    explicit AccessFiles(std::filesystem::path state_dir) : state_dir_(std::move(state_dir)) {}

    bool follow_file(std::size_t index);

    std::filesystem::path state_dir_;
    Access wanted_;
    net::Secret stored_secret_;
    std::array<Seen, 3> seen_;
};

} // namespace skerry::host
