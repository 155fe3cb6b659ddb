#pragma once

#include "server/host/upload/reliable_queue.hpp"
#include "shared/replica/catalogue/codec.hpp"

#include <utility>

namespace skerry::host {

/// The present catalogue, in each of the forms that a client may ask for. It is encoded once, and each form
/// is made when it is first wanted and then shared by every client.
class CatalogueMessages {
public:
    enum class Form : std::uint8_t {
        plain,
        compressed,
        patch, ///< It builds on the catalogue that this one replaced.
    };

    void replace_with(const world::Catalogue& catalogue) {
        previous_ = std::exchange(encoded_, replica::encode(catalogue));
        forms_ = {};
    }

    const std::vector<SharedMessage>& pieces(Form form) {
        std::vector<SharedMessage>& made = forms_[index_of(form)];
        if (made.empty()) {
            const ByteView base = form == Form::patch ? previous_ : ByteView{};
            made = shared(form == Form::plain ? replica::plain_pieces_of(encoded_)
                                              : replica::compressed_pieces_of(encoded_, base));
        }
        return made;
    }

private:
    Bytes encoded_;
    Bytes previous_;
    std::array<std::vector<SharedMessage>, 3> forms_;
};

} // namespace skerry::host
