package flinkjoins.common.model;

import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInfoFactory;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;

/** An order, with its total in the currency whose ISO 4217 code it gives. */
public record Order(
        String orderNo,
        String currency,
        BigDecimal total,
        Instant time,
        @TypeInfo(GoodsList.class) List<Goods> goods) {

    /** Tells Flink the list's type. Without it, Flink 1.20 would fall back to Kryo, its slow general serializer. */
    public static final class GoodsList extends TypeInfoFactory<List<Goods>> {
        @Override
        public TypeInformation<List<Goods>> createTypeInfo(Type type, Map<String, TypeInformation<?>> parameters) {
            return Types.LIST(Types.POJO(Goods.class));
        }
    }
}
