#include "shared/relay/protocol.hpp"

namespace skerry::relay {
namespace {

struct StatusWords {
    std::string_view name;
    std::string_view clause;
};

StatusWords words_for(Status status) {
    switch (status) {
    case Status::trying: return {"trying", "the relay has not answered yet"};
    case Status::ready: return {"ready", "the relay is ready"};
    case Status::no_answer: return {"no_answer", "the relay does not answer"};
    case Status::wrong_version:
        return {"wrong_version", "the relay is of a release that this one cannot talk to"};
    case Status::full: return {"full", "the relay is full"};
    case Status::not_allowed: return {"not_allowed", "the relay's owner has not allowed this server"};
    case Status::not_registered: return {"not_registered", "the host is not registered with the relay"};
    case Status::host_silent: return {"host_silent", "the relay answers, but the host does not"};
    case Status::invite_refused:
        return {"invite_refused", "the host says that the invite is wrong or rotated"};
    }
    return {};
}

} // namespace

std::string_view name_of(Status status) {
    return words_for(status).name;
}

std::string_view describe(Status status) {
    return words_for(status).clause;
}

} // namespace skerry::relay
