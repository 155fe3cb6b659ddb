#include "client/bot/run.hpp"

#include "client/bot/tally.hpp"
#include "client/link/arguments.hpp"
#include "client/link/link.hpp"
#include "client/link/outputs.hpp"
#include "client/link/recording.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <thread>

namespace skerry::bot {
namespace {

/// As often as a window draws.
constexpr std::chrono::milliseconds frame_time{16};

volatile std::sig_atomic_t interrupted = 0;

class Bot {
public:
    Bot(const net::JoinRequest& request, Temper temper, std::shared_ptr<link::Recording> recording)
        : name_(request.name), recording_(std::move(recording)),
          link_(request, link::steady_now(), recording_.get()), mind_(temper) {}

    void update(link::Time now) {
        link_.update(now, mind_.decide(view()));
        tally_.note(view());
        if (view().seat && !joined_at_) {
            joined_at_ = now;
        }
        warn_of_recording();
    }

    bool is_done(link::Time now, std::optional<double> seconds) const {
        return view().status == link::Status::ended ||
               (seconds && joined_at_ && (now - *joined_at_).count() >= *seconds);
    }

    /// Leaves, reports, and gives its exit status.
    int finish(bool json) {
        const bool unanswered = !joined_at_ && view().error.empty();
        const std::string error = unanswered ? "Interrupted before the server answered." : view().error;
        if (!error.empty()) {
            std::cerr << name_ << ": " << error << '\n';
        }
        if (json) {
            std::cout << as_json(error) << '\n';
        } else if (joined_at_) {
            std::cout << name_ << ": dealt " << tally_.hits_dealt << " hits, took " << tally_.hits_taken
                      << ", dodged " << tally_.dodged << ", banked " << tally_.banked << '\n';
        }
        std::cout.flush();
        link_.quit();
        if (recording_) {
            recording_->finish();
        }
        warn_of_recording();
        return unanswered ? core::exit_status::no_answer : view().exit_status;
    }

private:
    const link::View& view() const { return link_.view(); }

    void warn_of_recording() {
        if (const std::optional<std::string> warning =
                recording_ ? recording_->take_warning() : std::nullopt) {
            std::cerr << name_ << ": " << *warning << '\n';
        }
    }

    std::string as_json(const std::string& error) const {
        using Json = nlohmann::ordered_json;
        const link::Player* me = view().me();
        const Json report{{"name", name_},
                          {"joined", joined_at_.has_value()},
                          {"error", error.empty() ? Json() : Json(error)},
                          {"seat", view().seat ? Json(index_of(*view().seat)) : Json()},
                          {"resumes", view().resumes},
                          {"snapshots", view().figures.snapshots},
                          {"enemies_seen", tally_.enemies_seen},
                          {"telegraphs_seen", tally_.telegraphs_seen},
                          {"hits_dealt", tally_.hits_dealt},
                          {"hits_taken", tally_.hits_taken},
                          {"damage_taken", tally_.damage_taken},
                          {"dodged", tally_.dodged},
                          {"kills", tally_.kills},
                          {"downs", tally_.downs},
                          {"revives", tally_.revives},
                          {"banked", tally_.banked},
                          {"dockings", tally_.dockings},
                          {"hp", me == nullptr ? Json() : Json(me->hp)},
                          {"round_trip_ms", static_cast<int>(view().figures.round_trip.count() * 1000)},
                          {"bad_messages", view().figures.bad_messages}};
        return report.dump(-1, ' ', false, Json::error_handler_t::replace);
    }

    std::string name_;
    std::shared_ptr<link::Recording> recording_;
    link::Link link_;
    Mind mind_;
    Tally tally_;
    std::optional<link::Time> joined_at_;
};

/// Bots after the first keep their identities in numbered folders of the profile.
std::filesystem::path profile_of(const Options& options, int number) {
    return number == 1 || options.profile.empty() ? options.profile
                                                  : options.profile / std::to_string(number);
}

Result<std::vector<net::JoinRequest>> requests_for(const Options& options) {
    const Result<std::string> text = link::invite_argument(options.invite);
    const Result<net::Invite> invite = text ? link::read_invite(*text) : text.error();
    if (!invite) {
        return invite.error();
    }
    const Result<net::KeyLog> key_log = link::open_key_log(options.key_log, options.force);
    if (!key_log) {
        return key_log.error();
    }
    std::vector<net::JoinRequest> requests;
    for (int number = 1; number <= options.count; ++number) {
        const std::filesystem::path profile = profile_of(options, number);
        const Result<net::Identity> identity =
            profile.empty() ? net::Identity::fresh() : net::Identity::from_profile(profile);
        if (!identity) {
            return identity.error();
        }
        const std::string suffix = options.count == 1 ? "" : " " + std::to_string(number);
        requests.push_back({.invite = *invite,
                            .identity = *identity,
                            .name = options.name + suffix,
                            .key_log = *key_log,
                            .profile = profile});
    }
    return requests;
}

/// Bots after the first have their numbers in their captures' names.
std::filesystem::path capture_of(std::filesystem::path file, std::size_t number) {
    if (number > 1 && !file.empty()) {
        file.replace_filename(file.stem().string() + "-" + std::to_string(number) +
                              file.extension().string());
    }
    return file;
}

link::Outputs outputs_of(const Options& options) {
    link::Outputs outputs{
        .key_log = options.key_log,
        .rules = {options.force, {options.profile, options.invite == "-" ? "/dev/stdin" : ""}}};
    for (int number = 1; number <= options.count; ++number) {
        outputs.files.push_back(capture_of(options.record, number));
    }
    return outputs;
}

Result<std::vector<Bot>> bots_for(Options options) {
    const Result<Done> resolved = link::resolve_paths({&options.profile, &options.key_log, &options.record});
    if (const Result<Done> allowed = resolved ? link::check_outputs(outputs_of(options)) : resolved;
        !allowed) {
        return allowed.error();
    }
    const Result<std::vector<net::JoinRequest>> requests = requests_for(options);
    if (!requests) {
        return requests.error();
    }
    std::vector<Bot> bots;
    for (const net::JoinRequest& request : *requests) {
        const auto recording =
            link::Recording::start(capture_of(options.record, bots.size() + 1), {.force = options.force});
        if (!recording) {
            return recording.error();
        }
        bots.emplace_back(request, options.temper, *recording);
    }
    return bots;
}

void play(std::vector<Bot>& bots, std::optional<double> seconds) {
    for (bool done = false; !done && interrupted == 0;) {
        const auto next_frame = std::chrono::steady_clock::now() + frame_time;
        done = true;
        for (Bot& bot : bots) {
            const link::Time now = link::steady_now();
            bot.update(now);
            done = done && bot.is_done(now, seconds);
        }
        std::this_thread::sleep_until(next_frame);
    }
}

} // namespace

int run(const Options& options) {
    Result<std::vector<Bot>> bots = bots_for(options);
    if (!bots) {
        std::cerr << "skerry-bot: " << bots.error().message << '\n';
        return core::exit_status::bad_input;
    }
    for (const int number : {SIGINT, SIGTERM}) {
        std::signal(number, [](int /*number*/) { interrupted = 1; });
    }
    play(*bots, options.seconds);

    int status = core::exit_status::fine;
    for (Bot& bot : *bots) {
        status = std::max(status, bot.finish(options.json));
    }
    return status;
}

} // namespace skerry::bot
