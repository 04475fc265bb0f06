FROM python:3.12-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 MAPROOM_DATA=/data

WORKDIR /src
COPY requirements.txt .
RUN pip install --require-hashes -r requirements.txt
COPY . .
RUN pip install --no-deps . \
    && useradd --system maproom \
    && install -d -o maproom -m 700 /data

USER maproom
WORKDIR /data
EXPOSE 8000
CMD ["maproom", "serve", "--host", "0.0.0.0"]
