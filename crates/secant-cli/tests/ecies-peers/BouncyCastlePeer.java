// Serves the jobs of main.rs with Bouncy Castle: `bouncycastle` by its "ECIES" cipher, and
// `iso18033` by its IESEngine.

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Key;
import java.security.KeyFactory;
import java.security.SecureRandom;
import java.security.Security;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import javax.crypto.Cipher;
import org.bouncycastle.crypto.BufferedBlockCipher;
import org.bouncycastle.crypto.agreement.ECDHBasicAgreement;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.engines.IESEngine;
import org.bouncycastle.crypto.generators.ECKeyPairGenerator;
import org.bouncycastle.crypto.generators.EphemeralKeyPairGenerator;
import org.bouncycastle.crypto.generators.KDF2BytesGenerator;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.crypto.modes.SICBlockCipher;
import org.bouncycastle.crypto.params.*;
import org.bouncycastle.crypto.parsers.ECIESPublicKeyParser;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.crypto.util.PublicKeyFactory;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.jce.spec.IESParameterSpec;

public class BouncyCastlePeer {
    public static void main(String[] arguments) throws Exception {
        Security.addProvider(new BouncyCastleProvider());
        for (String line : Files.readAllLines(Path.of("jobs"))) {
            String[] job = line.split(" ");
            byte[] label = job[2].equals("-") ? new byte[0] : job[2].getBytes();
            String stem = job[3];
            byte[] secret = read(stem + ".key"), recipient = read(stem + ".pub");
            byte[] ours = read(stem + ".ours"), message = read(stem + ".message");
            boolean iso = job[0].equals("iso18033");
            Files.write(Path.of(stem + ".opened"), iso ? engine(false, secret, label, ours) : ecies(false, secret, label, ours));
            Files.write(Path.of(stem + ".theirs"), iso ? engine(true, recipient, label, message) : ecies(true, recipient, label, message));
        }
    }

    static byte[] read(String name) throws Exception {
        return Files.readAllBytes(Path.of(name));
    }

    static byte[] ecies(boolean encrypts, byte[] der, byte[] label, byte[] input) throws Exception {
        KeyFactory keys = KeyFactory.getInstance("EC", "BC");
        Key key = encrypts ? keys.generatePublic(new X509EncodedKeySpec(der)) : keys.generatePrivate(new PKCS8EncodedKeySpec(der));
        Cipher cipher = Cipher.getInstance("ECIES", "BC");
        cipher.init(encrypts ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE, key, new IESParameterSpec(null, label, 128));
        return cipher.doFinal(input);
    }

    static byte[] engine(boolean encrypts, byte[] der, byte[] label, byte[] input) throws Exception {
        IESEngine engine = new IESEngine(
                new ECDHBasicAgreement(),
                new KDF2BytesGenerator(new SHA256Digest()),
                new HMac(new SHA256Digest()),
                new BufferedBlockCipher(new SICBlockCipher(new AESEngine())));
        var settings = new ParametersWithIV(new IESWithCipherParameters(null, label, 256, 256), new byte[16]);
        var key = (ECKeyParameters) (encrypts ? PublicKeyFactory.createKey(der) : PrivateKeyFactory.createKey(der));
        if (encrypts) {
            ECKeyPairGenerator pairs = new ECKeyPairGenerator();
            pairs.init(new ECKeyGenerationParameters(key.getParameters(), new SecureRandom()));
            engine.init(key, settings, new EphemeralKeyPairGenerator(pairs, point -> ((ECPublicKeyParameters) point).getQ().getEncoded(true)));
        } else {
            engine.init(key, settings, new ECIESPublicKeyParser(key.getParameters()));
        }
        return engine.processBlock(input, 0, input.length);
    }
}
