// Serves the jobs of main.rs with Crypto++'s ECIES and its default parameters.

#include <crypto++/eccrypto.h>
#include <crypto++/files.h>
#include <crypto++/osrng.h>

#include <fstream>
#include <string>

using namespace CryptoPP;

template <class Group> void serve(const std::string &label, const std::string &stem) {
    const auto file = [&](const char *ending) { return stem + ending; };
    AutoSeededRandomPool random;
    const auto settings = MakeParameters(Name::EncodingParameters(), ConstByteArrayParameter(label), false);

    FileSource key(file(".key").c_str(), true);
    const typename ECIES<Group>::Decryptor decryptor(key);
    FileSource(file(".ours").c_str(), true,
               decryptor.CreateDecryptionFilter(random, new FileSink(file(".opened").c_str()), settings));

    FileSource recipient(file(".pub").c_str(), true);
    const typename ECIES<Group>::Encryptor encryptor(recipient);
    FileSource(file(".message").c_str(), true,
               encryptor.CreateEncryptionFilter(random, new FileSink(file(".theirs").c_str()), settings));
}

int main() {
    std::ifstream jobs("jobs");
    for (std::string scheme, curve, label, stem; jobs >> scheme >> curve >> label >> stem;) {
        const bool is_binary = curve.rfind("sect", 0) == 0;
        (is_binary ? serve<EC2N> : serve<ECP>)(label == "-" ? "" : label, stem);
    }
}
