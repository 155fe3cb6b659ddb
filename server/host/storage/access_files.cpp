#include "server/host/storage/access_files.hpp"

#include "server/document/files.hpp"
#include "server/host/telemetry/log.hpp"
#include "shared/net/secure/crypto.hpp"
#include "shared/platform/private_file.hpp"
#include "shared/text/text.hpp"

#include <sstream>

namespace skerry::host {
namespace {

constexpr std::string_view secret_label = "skerry-secret-1";
constexpr std::string_view server_key_label = "skerry-server-key-1";

struct AccessFile {
    std::string_view name;
    std::string (*text)(const Access& access);
    /// Parses this file's part of `access`. The error completes a sentence that starts with the file's name.
    Result<Done> (*parse)(const std::string& text, Access& access);
    std::string_view if_removed; ///< It says what removing the file does, while no server runs.
};

Result<std::string> key_after(std::string_view label, const std::string& text) {
    std::istringstream words(text::plain_text(text, text.size()));
    std::string found;
    std::string key;
    words >> found >> key;
    if (found != label) {
        return Error{fmt::format("is damaged or from a newer release: it does not start with \"{}\"", label)};
    }
    return key;
}

Result<Done> parse_list(const std::string& text, Access& access) {
    auto list = AccessList::parse(text);
    if (!list) {
        return list.error();
    }
    access.list = std::move(*list);
    return Done{};
}

Result<Done> parse_secret(const std::string& text, Access& access) {
    const auto key = key_after(secret_label, text);
    const std::optional<net::Secret> secret = key ? net::Secret::parse(*key) : std::nullopt;
    if (!secret) {
        return key ? Error{"is damaged"} : key.error();
    }
    access.secret = *secret;
    return Done{};
}

Result<Done> parse_server_key(const std::string& text, Access& access) {
    const auto key = key_after(server_key_label, text);
    if (!key || !net::from_hex(*key, access.server_key)) {
        return key ? Error{"is damaged"} : key.error();
    }
    return Done{};
}

/// The files are written in this order, so that a crash between the list and the secret shuts no friend out.
constexpr auto access_files = std::to_array<AccessFile>({
    {"admissions", [](const Access& access) { return access.list.text(); }, parse_list,
     "to forget who was admitted and banned"},
    {"server-key",
     [](const Access& access) {
         return fmt::format("{} {}\n", server_key_label, net::to_hex(access.server_key));
     },
     parse_server_key, "and send everyone the new invite"},
    {"secret",
     [](const Access& access) { return fmt::format("{} {}\n", secret_label, access.secret.text()); },
     parse_secret, "to get a new invite"},
});

Result<Done> read_into(Access& access, const AccessFile& kind, const std::filesystem::path& file) {
    std::error_code ignored;
    // Opening a pipe would wait for ever.
    const auto text = std::filesystem::is_regular_file(file, ignored) ? document::read_bytes(file) : Error{};
    return text ? kind.parse(*text, access) : Error{"cannot be read"};
}

} // namespace

Result<AccessFiles> AccessFiles::open(const std::filesystem::path& state_dir) {
    AccessFiles files(state_dir);
    Access& access = files.wanted_;
    access.secret = net::Secret::random();
    net::fill_randomly(access.server_key);
    for (std::size_t i = 0; i < access_files.size(); ++i) {
        const AccessFile& kind = access_files[i];
        const std::filesystem::path file = state_dir / kind.name;
        if (is_absent(file)) {
            continue;
        }
        const FileStamp stamp = FileStamp::of(file);
        if (const auto read = read_into(access, kind, file); !read) {
            return Error{fmt::format("{} {}. Restore it, or remove it {}", file.string(),
                                     read.error().message, kind.if_removed)};
        }
        files.seen_.at(i) = {stamp, kind.text(access)};
    }
    // Whoever removes the secret means to shut out every invite that there has been.
    if (is_absent(state_dir / "secret")) {
        access.list.retired.clear();
        std::erase_if(access.list.entries, [](const Admission& entry) { return !entry.banned; });
    } else if (is_absent(state_dir / "server-key") && !is_absent(state_dir / "backups")) {
        // Only a release that had a key makes backups. Profiles have pinned that key to this secret.
        log::warning("{} is missing, so the server has a new key and a new invite. Send it to everyone",
                     (state_dir / "server-key").string());
        access.list.retired.insert(access.list.retired.begin(),
                                   std::exchange(access.secret, net::Secret::random()));
    }
    return files;
}

bool AccessFiles::follow_files() {
    bool adopted = false;
    for (std::size_t i = 0; i < access_files.size(); ++i) {
        adopted = follow_file(i) || adopted;
    }
    return adopted;
}

bool AccessFiles::follow_file(std::size_t index) {
    const AccessFile& kind = access_files.at(index);
    const std::filesystem::path file = state_dir_ / kind.name;
    Seen& seen = seen_.at(index);
    if (FileStamp::of(file) == seen.stamp) {
        return false;
    }
    const FileStamp stamp = settled_stamp(file);
    Access found = wanted_;
    if (const auto read = read_into(found, kind, file); !read) {
        if (!stamp.exists()) {
            log::warning("{} was removed while the server ran, and is written again", file.string());
        } else if (const std::filesystem::path moved = set_aside(file); !moved.empty()) {
            log::warning(
                "another program has changed {}, which {}. That file is now {}, and the server's own is "
                "written again",
                file.string(), read.error().message, moved.string());
        }
        seen = {};
        return false;
    }
    if (kind.text(found) == seen.text) {
        seen.stamp = stamp;
        return false;
    }
    const std::filesystem::path kept = unused_dated_name(file.string() + ".replaced", "");
    const bool is_kept = static_cast<bool>(platform::replace_privately(kept, kind.text(wanted_)));
    log::warning("{} was replaced while the server ran, and the new one is now in force{}", file.string(),
                 is_kept ? ". The old one is kept as " + kept.string() : "");
    seen = {stamp, kind.text(found)};
    wanted_ = std::move(found);
    return true;
}

Result<Done> AccessFiles::write() {
    for (std::size_t i = 0; i < access_files.size(); ++i) {
        const std::filesystem::path file = state_dir_ / access_files[i].name;
        std::string text = access_files[i].text(wanted_);
        Seen& seen = seen_.at(i);
        if (text == seen.text) {
            continue;
        }
        auto draft = platform::DraftFile::write(file, text);
        if (!draft) {
            return draft.error();
        }
        if (FileStamp::of(file) != seen.stamp) {
            return Error{file.string() + " is being changed by another program"};
        }
        const FileStamp drafted = FileStamp::of(draft->path());
        if (auto replaced = draft->replace(); !replaced) {
            return replaced;
        }
        seen = {drafted, std::move(text)};
    }
    stored_secret_ = wanted_.secret;
    return Done{};
}

} // namespace skerry::host
