"""Pilehvar 2019, "On the Importance of Distinguishing Word Meaning Representations".

| in the paper                                   | module     |
|------------------------------------------------|------------|
| 2.1, the BoW and RNN encoders of Hill et al.   | `encoders` |
| 2.1, the cosine and ranking losses             | `losses`   |
| 2.2, random walks and sense biasing words      | `walks`    |
| 2.2, Eq. 1, and 2.2.1, supersenses             | `deconf`   |
| 3, the seen and unseen sets                    | `splits`   |
| 3, training                                    | `fitting`  |
| Table 1, the rank of the right word            | `scoring`  |

`deconf` needs only numpy, and searching uses it too. The rest needs the train extra.
"""
